/* The class group action, in variable time like the one that the thesis measures. */
#include "action.h"

#include <string.h>

#include "curve.h"

static const uint16_t PRIMES[PRIME_COUNT] = {
    3,   5,   7,   11,  13,  17,  19,  23,  29,  31,  37,  41,  43,  47,  53,  59,  61,  67,  71,
    73,  79,  83,  89,  97,  101, 103, 107, 109, 113, 127, 131, 137, 139, 149, 151, 157, 163, 167,
    173, 179, 181, 191, 193, 197, 199, 211, 223, 227, 229, 233, 239, 241, 251, 257, 263, 269, 271,
    277, 281, 283, 293, 307, 311, 313, 317, 331, 337, 347, 349, 353, 359, 367, 373, 587,
};
/* A point whose order divides p + 1 and has more bits than 4 sqrt(p) proves the curve supersingular. */
#define CONVINCING_BITS 258

enum verdict { UNDECIDED, SUPERSINGULAR, ORDINARY };

/* Any run of distinct x will do, so this counts in Montgomery's form. */
static point next_point(uint64_t *counter) {
    point p = {.x = {{++*counter}}, .z = {{1}}};
    fp_enter_form(&p.z);
    return p;
}

static void multiply_by_four(point *p, const curve *e) {
    point_double(p, p, e);
    point_double(p, p, e);
}

/* On a supersingular curve, p's order divides the product of the primes from `low` to below `high`. */
static enum verdict gather_order(const point *p, unsigned low, unsigned high, const curve *e, unsigned *bits) {
    point part = *p;
    if (fp_is_zero(&p->z)) return UNDECIDED;
    if (fp_is_zero(&p->x)) return ORDINARY;
    if (high - low == 1) {
        point_multiply(&part, PRIMES[low], e);
        if (!fp_is_zero(&part.z)) return ORDINARY;
        for (unsigned n = PRIMES[low]; n > 1; n >>= 1) ++*bits;
        return *bits >= CONVINCING_BITS ? SUPERSINGULAR : UNDECIDED;
    }
    const unsigned middle = (low + high) / 2;
    for (unsigned i = low; i < middle; i++) point_multiply(&part, PRIMES[i], e);
    const enum verdict verdict = gather_order(&part, middle, high, e, bits);
    if (verdict != UNDECIDED) return verdict;
    part = *p;
    for (unsigned i = middle; i < high; i++) point_multiply(&part, PRIMES[i], e);
    return gather_order(&part, low, middle, e, bits);
}

static bool is_supersingular(const curve *e) {
    fp c2, sum, difference;
    fp_add(&c2, &e->c, &e->c);
    fp_add(&sum, &e->a, &c2);
    fp_sub(&difference, &e->a, &c2);
    enum verdict verdict = fp_is_zero(&sum) || fp_is_zero(&difference) ? ORDINARY : UNDECIDED;
    for (uint64_t counter = 0; verdict == UNDECIDED;) {
        point p = next_point(&counter);
        unsigned bits = 0;
        multiply_by_four(&p, e);
        verdict = gather_order(&p, 0, PRIME_COUNT, e, &bits);
    }
    return verdict == SUPERSINGULAR;
}

/* 1 if x belongs to a point of the curve, and -1 if to one of its twist. */
static int side_of(const fp *x, const curve *e) {
    fp t;
    fp_mul(&t, &e->c, x);
    fp_add(&t, &t, &e->a);
    fp_mul(&t, &t, x);
    fp_add(&t, &t, &e->c);
    fp_mul(&t, &t, x);
    fp_mul(&t, &t, &e->c);
    return fp_is_square(&t) ? 1 : -1;
}

/* Takes a step for each prime that is still owed one on p's side, and divides p's order. */
static void take_steps(curve *e, point *p, int side, int8_t owed[PRIME_COUNT]) {
    multiply_by_four(p, e);
    for (unsigned i = 0; i < PRIME_COUNT; i++) {
        if (owed[i] * side <= 0) point_multiply(p, PRIMES[i], e);
    }
    for (unsigned i = PRIME_COUNT; i-- && !fp_is_zero(&p->z);) {
        if (owed[i] * side <= 0) continue;
        point generator = *p;
        for (unsigned j = 0; j < i; j++) {
            if (owed[j] * side > 0) point_multiply(&generator, PRIMES[j], e);
        }
        if (fp_is_zero(&generator.z)) continue;
        isogeny(e, p, &generator, PRIMES[i]);
        owed[i] = (int8_t)(owed[i] - side);
    }
}

static bool is_owed(const int8_t owed[PRIME_COUNT], int side) {
    for (unsigned i = 0; i < PRIME_COUNT; i++) {
        if (owed[i] * side > 0) return true;
    }
    return false;
}

bool csidh(uint8_t out[64], const uint8_t in[64], const int8_t exponents[PRIME_COUNT]) {
    int8_t owed[PRIME_COUNT];
    curve e = {.c = {{1}}};
    limbs_from_bytes(&e.a, in);
    if (!fp_is_reduced(&e.a)) return false;
    fp_enter_form(&e.a);
    fp_enter_form(&e.c);
    if (!is_supersingular(&e)) return false;

    memcpy(owed, exponents, sizeof owed);
    for (uint64_t counter = 0; is_owed(owed, 1) || is_owed(owed, -1);) {
        point p = next_point(&counter);
        const int side = side_of(&p.x, &e);
        if (is_owed(owed, side)) take_steps(&e, &p, side, owed);
    }
    fp_invert(&e.c, &e.c);
    fp_mul(&e.a, &e.a, &e.c);
    fp_leave_form(&e.a);
    limbs_to_bytes(out, &e.a);
    return true;
}
