/* The kernels of algorithm.toml. */
#include <string.h>

#include "csidh.h"

#define BYTES FIELD_BYTES

static element number(const uint8_t *in, int n) { return from_bytes(in + BYTES * n, BYTES); }
static point point_at(const uint8_t *in, int n) { return (point){number(in, n), number(in, n + 1)}; }
static curve curve_at(const uint8_t *in, int n) { return (curve){number(in, n), number(in, n + 1)}; }

static void put(uint8_t *out, point P) {
    to_bytes(out, BYTES, P.X);
    to_bytes(out + BYTES, BYTES, P.Z);
}

static void long_multiplication(uint8_t *out, const uint8_t *a, const uint8_t *b) {
    uint32_t column = 0;
    for (int k = 0; k < 2 * BYTES; k++, column >>= 8) {
        for (int i = 0; i < BYTES; i++) {
            if (k - i >= 0 && k - i < BYTES) column += (uint32_t)a[i] * b[k - i];
        }
        out[k] = (uint8_t)column;
    }
}

void csidh_integer_mul_bytes(uint8_t *out, const uint8_t *in) { long_multiplication(out, in, in + BYTES); }
void csidh_integer_sqr_bytes(uint8_t *out, const uint8_t *in) { long_multiplication(out, in, in); }

#define OPERATION(name, result)                  \
    void name(uint8_t *out, const uint8_t *in) { \
        csidh_select_prime();                    \
        to_bytes(out, BYTES, result);            \
    }

OPERATION(csidh_reduce_wide_bytes, from_bytes(in, 2 * BYTES))
OPERATION(csidh_reduce_once_bytes, number(in, 0))
OPERATION(csidh_add_bytes, add(number(in, 0), number(in, 1)))
OPERATION(csidh_sub_bytes, sub(number(in, 0), number(in, 1)))
OPERATION(csidh_mul_bytes, mul(number(in, 0), number(in, 1)))
OPERATION(csidh_sqr_bytes, square(number(in, 0)))

void csidh_point_add_bytes(uint8_t *out, const uint8_t *in) {
    csidh_select_prime();
    put(out, added(point_at(in, 0), point_at(in, 2), point_at(in, 4)));
}

void csidh_point_double_bytes(uint8_t *out, const uint8_t *in) {
    csidh_select_prime();
    put(out, doubled(point_at(in, 0), curve_at(in, 2)));
}

void csidh_ladder_step_bytes(uint8_t *out, const uint8_t *in) {
    csidh_select_prime();
    put(out, doubled(point_at(in, 0), curve_at(in, 6)));
    put(out + 2 * BYTES, added(point_at(in, 0), point_at(in, 2), point_at(in, 4)));
}

/* From A, and each exponent plus 5, to A' and the byte 1; or to zeros if A is no valid public key. */
void csidh_action_bytes(uint8_t *out, const uint8_t *in) {
    uint8_t reduced[BYTES];
    int exponents[PRIME_COUNT];
    csidh_select_prime();
    const element A = number(in, 0);
    to_bytes(reduced, BYTES, A);
    memset(out, 0, BYTES + 1);
    if (memcmp(reduced, in, BYTES) != 0 || !is_supersingular(A)) return;
    for (int i = 0; i < PRIME_COUNT; i++) exponents[i] = in[BYTES + i] - 5;
    to_bytes(out, BYTES, group_action(A, exponents));
    out[BYTES] = 1;
}
