/* The product and square in SIKEp503's quadratic field, on ten limbs of 51 bits, modulo 2p.
 *
 * Sums and differences keep their carries, which only the Montgomery reduction propagates. */
#include <string.h>

#define RADIX 51
#include "../common/limbs.h"
#include "../common/rocket.h"
#include "../common/words.h"
#include "isecheck_measure.h"

#if USE_ISE
#include "isecheck_ise.h"
#endif

enum { LIMBS = 10, HALF = LIMBS / 2, WORDS = 8, ZERO_LIMBS = 4 };

/* Each part is below 2p, and each limb below 2^51. */
typedef struct {
  uint64_t real[LIMBS], imaginary[LIMBS];
} fp2;

/* Its low limbs are zero, and 2^51 divides it, so the reduction needs no inverse of p. */
static const uint64_t P_PLUS_1[LIMBS] = {
  0, 0, 0, 0, 0x2c00000000000, 0x0b7b44423cf41, 0x21edf9f6bc4c2,
  0x3bd2680dcdfb6, 0x61e6045c6bdda, 0x0080cdea83023,
};

/* Adds a * b to a column and the next. The factors have at most 57 bits. */
ALWAYS_INLINE void accumulate(uint64_t *columns, uint64_t a, uint64_t b) {
#if USE_ISE
  columns[0] = isecheck_madd51lu(a, b, columns[0]);
  columns[1] = isecheck_madd51hu(a, b, columns[1]);
#else
  /* Scaled by 13 bits between them, the product splits at bit 64. */
  const uint64_t left = opaque(a << 6), right = opaque(b << 7);
  columns[0] += left * right >> 13;
  columns[1] += (uint64_t)((unsigned __int128)left * right >> 64);
#endif
}

/* The limb plus the signed carry out of the one below. */
ALWAYS_INLINE uint64_t carried(uint64_t limb, uint64_t below) {
#if USE_ISE
  return isecheck_sraiadd(limb, below, RADIX);
#else
  return limb + (uint64_t)((int64_t)below >> RADIX);
#endif
}

ALWAYS_INLINE void propagate(uint64_t a[LIMBS]) {
  UNROLLED
  for (int i = 1; i < LIMBS; i++) {
    a[i] = carried(a[i], a[i - 1]);
    a[i - 1] &= LIMB_MASK;
  }
}

ALWAYS_INLINE void add(uint64_t *sum, const uint64_t *a, const uint64_t *b, int count) {
  UNROLLED
  for (int i = 0; i < count; i++) sum[i] = a[i] + b[i];
}

ALWAYS_INLINE void multiply_halves(uint64_t columns[LIMBS], const uint64_t *a, const uint64_t *b) {
  UNROLLED
  for (int k = 0; k < LIMBS; k++) columns[k] = 0;
  UNROLLED
  for (int i = 0; i < HALF; i++) {
    UNROLLED
    for (int j = HALF - 1; j >= 0; j--) accumulate(columns + i + j, a[i], b[j]);
  }
}

/* One level of Karatsuba. */
SCHEDULED static __attribute__((noinline)) void multiply(uint64_t *restrict columns, const uint64_t *a,
                                               const uint64_t *b) {
  uint64_t a_sum[HALF], b_sum[HALF], low[LIMBS], high[LIMBS], middle[LIMBS];
  multiply_halves(low, a, b);
  multiply_halves(high, a + HALF, b + HALF);
  add(a_sum, a, a + HALF, HALF);
  add(b_sum, b, b + HALF, HALF);
  multiply_halves(middle, a_sum, b_sum);
  UNROLLED
  for (int i = 0; i < HALF; i++) {
    const uint64_t overlap = low[HALF + i] - high[i];
    columns[i] = low[i];
    columns[HALF + i] = middle[i] - low[i] + overlap;
    columns[2 * HALF + i] = middle[HALF + i] - high[HALF + i] - overlap;
    columns[3 * HALF + i] = high[HALF + i];
  }
}

/* For signed columns whose value lies between -4p^2 and 16p^2. A further 2^505 p keeps it positive. */
SCHEDULED static __attribute__((noinline)) void reduce(uint64_t *restrict result, const uint64_t *restrict given) {
  const uint64_t offset = (uint64_t)1 << (505 - RADIX * (LIMBS - 1));
  uint64_t columns[2 * LIMBS];
  UNROLLED
  for (int k = 0; k < 2 * LIMBS; k++) columns[k] = given[k];
  columns[LIMBS - 1] -= offset;
  UNROLLED
  for (int i = 0; i < LIMBS; i++) {
    const uint64_t multiple = (columns[i] & LIMB_MASK) + (i == LIMBS - 1 ? offset : 0);
    columns[i + 1] = carried(columns[i + 1], columns[i]);
    UNROLLED
    for (int j = LIMBS - 1; j >= ZERO_LIMBS; j--) accumulate(columns + i + j, multiple, P_PLUS_1[j]);
  }
  propagate(columns + LIMBS);
  UNROLLED
  for (int i = 0; i < LIMBS; i++) result[i] = columns[LIMBS + i];
}

/* Karatsuba again: three products, and two reductions. r may be an operand. */
void sike_fp2_mul(fp2 *r, const fp2 *a, const fp2 *b) {
  uint64_t a_sum[LIMBS], b_sum[LIMBS], reals[2 * LIMBS], imaginaries[2 * LIMBS], sums[2 * LIMBS];
  add(a_sum, a->real, a->imaginary, LIMBS);
  add(b_sum, b->real, b->imaginary, LIMBS);
  multiply(reals, a->real, b->real);
  multiply(imaginaries, a->imaginary, b->imaginary);
  multiply(sums, a_sum, b_sum);
  UNROLLED
  for (int k = 0; k < 2 * LIMBS; k++) {
    sums[k] -= reals[k] + imaginaries[k];
    reals[k] -= imaginaries[k];
  }
  reduce(r->real, reals);
  reduce(r->imaginary, sums);
}

/* (a0 + a1)(a0 - a1) + 2 a0 a1 i. r may be the operand. */
void sike_fp2_sqr(fp2 *r, const fp2 *a) {
  uint64_t sum[LIMBS], difference[LIMBS], twice[LIMBS], real[2 * LIMBS], imaginary[2 * LIMBS];
  add(sum, a->real, a->imaginary, LIMBS);
  add(twice, a->real, a->real, LIMBS);
  UNROLLED
  for (int i = 0; i < LIMBS; i++) difference[i] = a->real[i] - a->imaginary[i] + 2 * (P_PLUS_1[i] - !i);
  propagate(difference);
  multiply(real, sum, difference);
  multiply(imaginary, twice, a->imaginary);
  reduce(r->real, real);
  reduce(r->imaginary, imaginary);
}

static void load(fp2 *a, const uint8_t *bytes) {
  uint64_t words[2 * WORDS];
  memcpy(words, bytes, sizeof words);
  split_words(a->real, LIMBS, words, WORDS);
  split_words(a->imaginary, LIMBS, words + WORDS, WORDS);
}

/* A part of 2p or more comes out wrong, as it should. */
static void store_part(uint8_t *bytes, const uint64_t part[LIMBS]) {
  uint64_t less[LIMBS], words[WORDS];
  for (int i = 0; i < LIMBS; i++) less[i] = part[i] - P_PLUS_1[i] + !i;
  propagate(less);
  const uint64_t negative = opaque((uint64_t)((int64_t)less[LIMBS - 1] >> 63));
  for (int i = 0; i < LIMBS; i++) less[i] ^= (less[i] ^ part[i]) & negative;
  join_limbs(words, WORDS, less, LIMBS);
  memcpy(bytes, words, sizeof words);
}

void sike_fp2_mul_bytes(uint8_t *out, const uint8_t *in) {
  fp2 a, b;
  load(&a, in);
  load(&b, in + 16 * WORDS);
  ISECHECK_MEASURE(sike_fp2_mul, &a, &a, &b);
  store_part(out, a.real);
  store_part(out + 8 * WORDS, a.imaginary);
}

void sike_fp2_sqr_bytes(uint8_t *out, const uint8_t *in) {
  fp2 a;
  load(&a, in);
  ISECHECK_MEASURE(sike_fp2_sqr, &a, &a);
  store_part(out, a.real);
  store_part(out + 8 * WORDS, a.imaginary);
}
