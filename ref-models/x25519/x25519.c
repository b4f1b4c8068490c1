/* X25519, as section 5 of RFC 7748 defines it, and the operations that it is made of. */
#include <string.h>

#include "../common/bytes.h"
#include "../common/prime_field.h"

#define BYTES 32
#define A24   121665

typedef struct {
    element x_1, x_2, z_2, x_3, z_3;
} ladder;

/* 2^255 - 19 */
static void select_prime(void) {
    uint8_t prime[FIELD_BYTES] = {0};
    memset(prime, 0xff, BYTES);
    prime[0] -= 18;
    prime[BYTES - 1] = 0x7f;
    field_select(prime);
}

static void step(ladder *l) {
    const element A = add(l->x_2, l->z_2), AA = square(A);
    const element B = sub(l->x_2, l->z_2), BB = square(B);
    const element E = sub(AA, BB);
    const element DA = mul(sub(l->x_3, l->z_3), A), CB = mul(add(l->x_3, l->z_3), B);
    l->x_3 = square(add(DA, CB));
    l->z_3 = mul(l->x_1, square(sub(DA, CB)));
    l->x_2 = mul(AA, BB);
    l->z_2 = mul(E, add(AA, mul(from_integer(A24), E)));
}

static void swap(ladder *l) { *l = (ladder){l->x_1, l->x_3, l->z_3, l->x_2, l->z_2}; }

/* The input is the scalar, then the u-coordinate. */
void x25519_bytes(uint8_t *out, const uint8_t *in) {
    uint8_t k[BYTES], u[BYTES];
    memcpy(k, in, BYTES);
    memcpy(u, in + BYTES, BYTES);
    k[0] &= 248;
    k[31] = (k[31] & 127) | 64;
    u[31] &= 127;

    select_prime();
    const element x = from_bytes(u, BYTES);
    ladder l = {x, from_integer(1), from_integer(0), x, from_integer(1)};
    for (int t = 254; t >= 0; t--) {
        const bool bit = k[t / 8] >> t % 8 & 1;
        if (bit) swap(&l);
        step(&l);
        if (bit) swap(&l);
    }
    to_bytes(out, BYTES, mul(l.x_2, invert(l.z_2)));
}

/* Operand n, of 32 bytes in which every bit counts. */
static element number(const uint8_t *in, int n) { return from_bytes(in + BYTES * n, BYTES); }

/* Operand n, of five 64-bit limbs in radix 2^51, which may overlap. */
static element limbs(const uint8_t *in, int n) {
    element a = from_integer(0);
    for (int i = 4; i >= 0; i--) {
        a = add(mul(a, from_integer(UINT64_C(1) << 51)), from_integer(load64_le(in + 40 * n + 8 * i)));
    }
    return a;
}

void x25519_ladder_step_bytes(uint8_t *out, const uint8_t *in) {
    select_prime();
    ladder l = {number(in, 0), number(in, 1), number(in, 2), number(in, 3), number(in, 4)};
    step(&l);
    const element results[] = {l.x_2, l.z_2, l.x_3, l.z_3};
    for (int n = 0; n < 4; n++) to_bytes(out + BYTES * n, BYTES, results[n]);
}

#define OPERATION(name, result)                  \
    void name(uint8_t *out, const uint8_t *in) { \
        select_prime();                          \
        to_bytes(out, BYTES, result);            \
    }

OPERATION(x25519_add_bytes, add(number(in, 0), number(in, 1)))
OPERATION(x25519_sub_bytes, sub(number(in, 0), number(in, 1)))
OPERATION(x25519_mul_bytes, mul(number(in, 0), number(in, 1)))
OPERATION(x25519_sqr_bytes, square(number(in, 0)))
OPERATION(x25519_mul_a24_bytes, mul(number(in, 0), from_integer(A24)))

OPERATION(radix51_add, add(limbs(in, 0), limbs(in, 1)))
OPERATION(radix51_sub, sub(limbs(in, 0), limbs(in, 1)))
OPERATION(radix51_mul, mul(limbs(in, 0), limbs(in, 1)))
OPERATION(radix51_sqr, square(limbs(in, 0)))
OPERATION(radix51_mul_a24, mul(limbs(in, 0), from_integer(A24)))
