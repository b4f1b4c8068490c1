/* The kernels of ref-models/csidh-512/algorithm.toml.
 * A field function gets the input's own limbs, not their Montgomery form, which would scramble them. */
#include <string.h>

#include "action.h"
#include "curve.h"
#include "isecheck_measure.h"

/* A result that is not reduced is wrong even if its value is right. No element has bit 511. */
static void put(uint8_t *out, fp *a, void (*convert)(fp *)) {
    const uint64_t unreduced = opaque(!fp_is_reduced(a));
    if (convert) convert(a);
    limbs_to_bytes(out, a);
    out[63] |= (uint8_t)(unreduced << 7);
}

static void put_wide(uint8_t *out, const wide *a) {
    uint64_t words[16], excess = 0;
    for (unsigned i = 0; i < 2 * LIMBS; i++) excess |= a->limb[i] & ~LIMB_MASK;
    join_limbs(words, 16, a->limb, 2 * LIMBS);
    words[15] |= opaque(excess != 0) << 63;
    memcpy(out, words, sizeof words);
}

/* fp_enter_form multiplies by R, and so undoes a Montgomery reduction's division. */
#define UNARY(probe, function, convert)           \
    void probe(uint8_t *out, const uint8_t *in) { \
        fp a;                                     \
        limbs_from_bytes(&a, in);                 \
        ISECHECK_MEASURE(function, &a, &a);       \
        put(out, &a, convert);                    \
    }

#define BINARY(probe, function, convert)          \
    void probe(uint8_t *out, const uint8_t *in) { \
        fp a, b;                                  \
        limbs_from_bytes(&a, in);                 \
        limbs_from_bytes(&b, in + 64);            \
        ISECHECK_MEASURE(function, &a, &a, &b);   \
        put(out, &a, convert);                    \
    }

BINARY(csidh_add_bytes, fp_add, NULL)
BINARY(csidh_sub_bytes, fp_sub, NULL)
BINARY(csidh_mul_bytes, fp_mul, fp_enter_form)
UNARY(csidh_sqr_bytes, fp_sqr, fp_enter_form)
UNARY(csidh_reduce_once_bytes, fp_reduce_once, NULL)

void csidh_reduce_wide_bytes(uint8_t *out, const uint8_t *in) {
    uint64_t words[16];
    wide a;
    fp reduced;
    memcpy(words, in, sizeof words);
    split_words(a.limb, 2 * LIMBS, words, 16);
    ISECHECK_MEASURE(fp_reduce_wide, &reduced, &a);
    put(out, &reduced, fp_enter_form);
}

void csidh_integer_mul_bytes(uint8_t *out, const uint8_t *in) {
    fp a, b;
    wide product;
    limbs_from_bytes(&a, in);
    limbs_from_bytes(&b, in + 64);
    ISECHECK_MEASURE(integer_mul, &product, &a, &b);
    put_wide(out, &product);
}

void csidh_integer_sqr_bytes(uint8_t *out, const uint8_t *in) {
    fp a;
    wide square;
    limbs_from_bytes(&a, in);
    ISECHECK_MEASURE(integer_sqr, &square, &a);
    put_wide(out, &square);
}

static void get_pair(fp *first, fp *second, const uint8_t *in) {
    limbs_from_bytes(first, in);
    limbs_from_bytes(second, in + 64);
    fp_enter_form(first);
    fp_enter_form(second);
}

static void get_points(point *points, unsigned count, const uint8_t *in) {
    for (unsigned i = 0; i < count; i++) get_pair(&points[i].x, &points[i].z, in + 128 * i);
}

static void put_point(uint8_t *out, point *p) {
    put(out, &p->x, fp_leave_form);
    put(out + 64, &p->z, fp_leave_form);
}

void csidh_point_add_bytes(uint8_t *out, const uint8_t *in) {
    point p[3];
    get_points(p, 3, in);
    ISECHECK_MEASURE(point_add, &p[2], &p[0], &p[1], &p[2]);
    put_point(out, &p[2]);
}

void csidh_point_double_bytes(uint8_t *out, const uint8_t *in) {
    point p;
    curve e;
    get_points(&p, 1, in);
    get_pair(&e.a, &e.c, in + 128);
    ISECHECK_MEASURE(point_double, &p, &p, &e);
    put_point(out, &p);
}

void csidh_ladder_step_bytes(uint8_t *out, const uint8_t *in) {
    point p[3];
    curve e;
    get_points(p, 3, in);
    get_pair(&e.a, &e.c, in + 384);
    ISECHECK_MEASURE(ladder_step, &p[0], &p[1], &p[2], &e);
    put_point(out, &p[0]);
    put_point(out + 128, &p[1]);
}

void csidh_action_bytes(uint8_t *out, const uint8_t *in) {
    int8_t exponents[PRIME_COUNT];
    for (unsigned i = 0; i < PRIME_COUNT; i++) exponents[i] = (int8_t)(in[64 + i] - 5);
    memset(out, 0, 64);
    out[64] = ISECHECK_MEASURE(csidh, out, in, exponents);
}
