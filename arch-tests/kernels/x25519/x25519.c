/* X25519 in constant time. */
#include "x25519.h"

#include <string.h>

void ladder_step(point pair[2], const fe *u) {
    point *const twice = &pair[0], *const sum = &pair[1];
    fe plus, minus, left, right;
    fe_add(&plus, &twice->x, &twice->z);
    fe_sub(&minus, &twice->x, &twice->z);
    fe_sub(&left, &sum->x, &sum->z);
    fe_add(&right, &sum->x, &sum->z);
    fe_mul(&left, &left, &plus);
    fe_mul(&right, &right, &minus);
    fe_sqr(&plus, &plus);
    fe_sqr(&minus, &minus);

    fe_add(&sum->x, &left, &right);
    fe_sub(&sum->z, &left, &right);
    fe_sqr(&sum->x, &sum->x);
    fe_sqr(&sum->z, &sum->z);
    fe_mul(&sum->z, &sum->z, u);

    fe_sub(&left, &plus, &minus);
    fe_mul(&twice->x, &plus, &minus);
    fe_mul_a24(&right, &left);
    fe_add(&right, &right, &plus);
    fe_mul(&twice->z, &left, &right);
}

static inline void swap_if(fe *a, fe *b, uint64_t mask) {
    const fe first = *a, second = *b;
    for (unsigned i = 0; i < LIMBS; i++) {
        const uint64_t change = (first.limb[i] ^ second.limb[i]) & mask;
        a->limb[i] = first.limb[i] ^ change;
        b->limb[i] = second.limb[i] ^ change;
    }
}

/* out = a^(2^squarings) * b. `out` may be `a`, but not `b`. */
static void shift_and_multiply(fe *out, const fe *a, unsigned squarings, const fe *b) {
    fe_sqr(out, a);
    while (--squarings) fe_sqr(out, out);
    fe_mul(out, out, b);
}

/* z^(p - 2), whose exponent is 250 ones and then 01011. ones_N is z^(2^N - 1). */
static void invert(fe *out, const fe *z) {
    fe z2, z9, z11, ones_5, ones_10, ones_20, ones_50, ones_100;
    fe_sqr(&z2, z);
    shift_and_multiply(&z9, &z2, 2, z);
    fe_mul(&z11, &z9, &z2);
    shift_and_multiply(&ones_5, &z11, 1, &z9);
    shift_and_multiply(&ones_10, &ones_5, 5, &ones_5);
    shift_and_multiply(&ones_20, &ones_10, 10, &ones_10);
    shift_and_multiply(out, &ones_20, 20, &ones_20);
    shift_and_multiply(&ones_50, out, 10, &ones_10);
    shift_and_multiply(&ones_100, &ones_50, 50, &ones_50);
    shift_and_multiply(out, &ones_100, 100, &ones_100);
    shift_and_multiply(out, out, 50, &ones_50);
    shift_and_multiply(out, out, 5, &z11);
}

void x25519(uint8_t out[32], const uint8_t scalar[32], const uint8_t u[32]) {
    uint64_t k[4];
    uint8_t masked[32];
    fe base, inverse;
    memcpy(k, scalar, sizeof k);
    k[0] &= ~7ull;
    k[3] |= 1ull << 62;
    memcpy(masked, u, sizeof masked);
    masked[31] &= 0x7f;
    fe_from_bytes(&base, masked);

    /* The last bit is 0, so the pair ends up in its first order. */
    point pair[2] = {{.x = {{1}}}, {.x = base, .z = {{1}}}};
    uint64_t previous = 0;
    for (int i = 254; i >= 0; i--) {
        const uint64_t bit = k[i >> 6] >> (i & 63) & 1, mask = opaque(-(bit ^ previous));
        swap_if(&pair[0].x, &pair[1].x, mask);
        swap_if(&pair[0].z, &pair[1].z, mask);
        previous = bit;
        ladder_step(pair, &base);
    }
    invert(&inverse, &pair[0].z);
    fe_mul(&inverse, &inverse, &pair[0].x);
    fe_to_bytes(out, &inverse);
}
