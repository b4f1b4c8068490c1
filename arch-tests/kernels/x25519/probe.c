/* The kernels of ref-models/x25519/algorithm.toml. */
#include <string.h>

#include "isecheck_measure.h"
#include "x25519.h"

/* A result with a limb past its bound is wrong even if its value is right. No element has bit 255. */
static void put(uint8_t *out, const fe *a, uint64_t largest_limb) {
    uint64_t too_large = 0;
    for (unsigned i = 0; i < LIMBS; i++) too_large |= opaque(a->limb[i] > largest_limb);
    fe_to_bytes(out, a);
    out[31] |= (uint8_t)(too_large << 7);
}

#define UNARY(probe, get, function, largest_limb) \
    void probe(uint8_t *out, const uint8_t *in) { \
        fe a;                                     \
        get(&a, in);                              \
        ISECHECK_MEASURE(function, &a, &a);       \
        put(out, &a, largest_limb);               \
    }

#define BINARY(probe, get, size, function, largest_limb) \
    void probe(uint8_t *out, const uint8_t *in) {        \
        fe a, b;                                         \
        get(&a, in);                                     \
        get(&b, in + (size));                            \
        ISECHECK_MEASURE(function, &a, &a, &b);          \
        put(out, &a, largest_limb);                      \
    }

BINARY(x25519_add_bytes, fe_from_bytes, 32, fe_add, LOOSE_LIMB)
BINARY(x25519_sub_bytes, fe_from_bytes, 32, fe_sub, LOOSE_LIMB)
BINARY(x25519_mul_bytes, fe_from_bytes, 32, fe_mul, TIGHT_LIMB)
UNARY(x25519_sqr_bytes, fe_from_bytes, fe_sqr, TIGHT_LIMB)
UNARY(x25519_mul_a24_bytes, fe_from_bytes, fe_mul_a24, TIGHT_LIMB)

#if RADIX == 51
static void get_limbs(fe *a, const uint8_t *in) { memcpy(a, in, sizeof *a); }

BINARY(x25519_add_limbs, get_limbs, sizeof(fe), fe_add, LOOSE_LIMB)
BINARY(x25519_sub_limbs, get_limbs, sizeof(fe), fe_sub, LOOSE_LIMB)
BINARY(x25519_mul_limbs, get_limbs, sizeof(fe), fe_mul, TIGHT_LIMB)
UNARY(x25519_sqr_limbs, get_limbs, fe_sqr, TIGHT_LIMB)
UNARY(x25519_mul_a24_limbs, get_limbs, fe_mul_a24, TIGHT_LIMB)
#endif

void x25519_ladder_step_bytes(uint8_t *out, const uint8_t *in) {
    fe u;
    point pair[2];
    fe_from_bytes(&u, in);
    for (unsigned i = 0; i < 2; i++) {
        fe_from_bytes(&pair[i].x, in + 32 + 64 * i);
        fe_from_bytes(&pair[i].z, in + 64 + 64 * i);
    }
    ISECHECK_MEASURE(ladder_step, pair, &u);
    for (unsigned i = 0; i < 2; i++) {
        put(out + 64 * i, &pair[i].x, TIGHT_LIMB);
        put(out + 64 * i + 32, &pair[i].z, TIGHT_LIMB);
    }
}

void x25519_bytes(uint8_t *out, const uint8_t *in) { ISECHECK_MEASURE(x25519, out, in, in + 32); }
