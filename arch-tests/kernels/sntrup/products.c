/* The products of sntrup653. R/q takes five levels of Karatsuba over product scanning, and R/3 four
 * over a hybrid that has four coefficients in a register. Nothing is reduced until the end. */
#include "../common/multiply_add.h"
#include "../common/rocket.h"
#include "isecheck_measure.h"

enum { P = 653, Q = 4621, PADDED = 21 << 5, RQ_LEAF = 21, R3_LEAF = 42 };

/* A product of two polynomials of n coefficients has 2n, of which the last is zero. */
typedef void leaf(int32_t *restrict h, const int32_t *f, const int32_t *g);

/* Two columns share a register. The high one takes the sign of the low one, which rounding undoes. */
SCHEDULED static void rq_leaf(int32_t *restrict h, const int32_t *f, const int32_t *g) {
  uint64_t pairs[RQ_LEAF + 1];
  UNROLLED
  for (int j = 0; j <= RQ_LEAF; j++) {
    pairs[j] = (uint64_t)(j ? g[j - 1] : 0) + ((uint64_t)(j < RQ_LEAF ? g[j] : 0) << 32);
  }
  UNROLLED
  for (int k = 0; k < 2 * RQ_LEAF; k += 2) {
    uint64_t sum = (uint64_t)1 << 31;
    UNROLLED
    for (int j = 0; j <= RQ_LEAF; j++) {
      const int i = k + 1 - j;
      if (i >= 0 && i < RQ_LEAF) sum = multiply_add((uint64_t)f[i], pairs[j], sum);
    }
    h[k] = (int32_t)(sum ^ (uint64_t)1 << 31);
    h[k + 1] = (int32_t)(sum >> 32);
  }
}

/* After four levels a coefficient is at most 32, so a column stays below 2^16. */
SCHEDULED static void r3_leaf(int32_t *restrict h, const int32_t *f, const int32_t *g) {
  enum { WORDS = R3_LEAF / 2, SPAN = 12 };
  uint64_t sums[WORDS] = {0}, row[SPAN];
  UNROLLED
  for (int m = 0; m < SPAN; m++) {
    row[m] = 0;
    UNROLLED
    for (int lane = 0; lane < 4; lane++) {
      if (4 * m + lane < R3_LEAF) row[m] |= (uint64_t)g[4 * m + lane] << 16 * lane;
    }
  }
  /* In each pass, the row is g times x^shift. */
  UNROLLED
  for (int shift = 0; shift < 4; shift++) {
    UNROLLED
    for (int i = shift; i < R3_LEAF; i += 4) {
      UNROLLED
      for (int m = 0; m < SPAN; m++) {
        if (4 * m < R3_LEAF + shift) sums[i / 4 + m] = multiply_add((uint64_t)f[i], row[m], sums[i / 4 + m]);
      }
    }
    UNROLLED
    for (int m = SPAN - 1; m >= 0; m--) row[m] = row[m] << 16 | (m ? row[m - 1] >> 48 : 0);
  }
  UNROLLED
  for (int k = 0; k < 2 * R3_LEAF; k++) h[k] = (uint16_t)(sums[k / 4] >> 16 * (k % 4));
}

/* It needs 4n words of `room`. */
static void karatsuba(int32_t *restrict h, const int32_t *f, const int32_t *g, size_t n, size_t leaf_size,
                      leaf *multiply, int32_t *restrict room) {
  if (n == leaf_size) {
    multiply(h, f, g);
    return;
  }
  const size_t half = n / 2;
  int32_t *f_sum = room, *g_sum = room + half, *middle = room + n;
  for (size_t i = 0; i < half; i++) {
    f_sum[i] = f[i] + f[half + i];
    g_sum[i] = g[i] + g[half + i];
  }
  karatsuba(h, f, g, half, leaf_size, multiply, room + 2 * n);
  karatsuba(h + n, f + half, g + half, half, leaf_size, multiply, room + 2 * n);
  karatsuba(middle, f_sum, g_sum, half, leaf_size, multiply, room + 2 * n);
  for (size_t i = 0; i < half; i++) {
    const int32_t overlap = h[half + i] - h[n + i];
    h[half + i] = middle[i] - h[i] + overlap;
    h[n + i] = middle[half + i] - h[n + half + i] - overlap;
  }
}

/* The result takes the place of f. The operands are zero from P on. */
ALWAYS_INLINE void product(int32_t f[PADDED], const int32_t g[PADDED], size_t leaf_size, leaf *multiply,
                           uint32_t modulus) {
  int32_t h[2 * PADDED], room[4 * PADDED];
  karatsuba(h, f, g, PADDED, leaf_size, multiply, room);
  for (size_t i = 0; i < P; i++) {
    /* x^P = x + 1. The multiple of the modulus makes the sum positive. */
    const uint32_t sum = (uint32_t)(h[i] + h[P + i] + (i ? h[P + i - 1] : 0)) + 3 * P * modulus;
    /* The low word of this product is the fraction of sum / modulus. */
    const uint64_t fraction = sum * (UINT64_MAX / modulus + 1);
    f[i] = (int32_t)((unsigned __int128)fraction * modulus >> 64);
  }
}

void sntrup_rq_mul(int32_t f[PADDED], const int32_t g[PADDED]) { product(f, g, RQ_LEAF, rq_leaf, Q); }

void sntrup_r3_mul(int32_t f[PADDED], const int32_t g[PADDED]) { product(f, g, R3_LEAF, r3_leaf, 3); }

void sntrup_rq_mul_bytes(uint8_t *out, const uint8_t *in) {
  int32_t f[PADDED] = {0}, g[PADDED] = {0};
  for (size_t i = 0; i < P; i++) {
    f[i] = (int32_t)load_partial(in + 2 * i, 2);
    g[i] = in[2 * P + i] - 1;
  }
  ISECHECK_MEASURE(sntrup_rq_mul, f, g);
  for (size_t i = 0; i < P; i++) store_partial(out + 2 * i, (uint32_t)f[i], 2);
}

void sntrup_r3_mul_bytes(uint8_t *out, const uint8_t *in) {
  int32_t f[PADDED] = {0}, g[PADDED] = {0};
  for (size_t i = 0; i < P; i++) {
    f[i] = in[i];
    g[i] = in[P + i];
  }
  ISECHECK_MEASURE(sntrup_r3_mul, f, g);
  for (size_t i = 0; i < P; i++) out[i] = (uint8_t)f[i];
}
