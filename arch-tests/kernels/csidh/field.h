/* The field of CSIDH-512, in limbs of RADIX bits and in Montgomery's form with R = 2^(RADIX * LIMBS).
 *
 * An element is below p, and each limb below 2^RADIX. A result may overwrite an operand of its own
 * type. The time taken never depends on an element. */
#ifndef CSIDH_FIELD_H
#define CSIDH_FIELD_H

#include <stdbool.h>

#include "../common/limbs.h"

#define LIMBS ((511 + RADIX - 1) / RADIX)

typedef struct {
    uint64_t limb[LIMBS];
} fp;

typedef struct {
    uint64_t limb[2 * LIMBS];
} wide;

extern const fp fp_modulus, fp_r_squared;

void integer_mul(wide *product, const fp *a, const fp *b);
void integer_sqr(wide *square, const fp *a);
/* a / R modulo p, for a below 2^512 p. */
void fp_reduce_wide(fp *out, const wide *a);
/* a modulo p, for a below 2p. */
void fp_reduce_once(fp *out, const fp *a);

void fp_add(fp *sum, const fp *a, const fp *b);
void fp_sub(fp *difference, const fp *a, const fp *b);
void fp_mul(fp *product, const fp *a, const fp *b);
void fp_sqr(fp *square, const fp *a);
void fp_invert(fp *inverse, const fp *a);

bool fp_is_zero(const fp *a);
/* Zero counts as a square. */
bool fp_is_square(const fp *a);
/* Whether the limbs are those of an element. */
bool fp_is_reduced(const fp *a);

/* These two only change the radix, of a little-endian number below 2^512. */
void limbs_from_bytes(fp *a, const uint8_t bytes[64]);
void limbs_to_bytes(uint8_t bytes[64], const fp *a);

static inline void fp_enter_form(fp *a) { fp_mul(a, a, &fp_r_squared); }

static inline void fp_leave_form(fp *a) {
    static const fp one = {{1}};
    fp_mul(a, a, &one);
}

#endif
