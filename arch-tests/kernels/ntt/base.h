/* Butterflies with the M extension. A product takes two multiplications and nothing else, and sums
 * are reduced only at the end. */
#ifndef KERNELS_NTT_BASE_H
#define KERNELS_NTT_BASE_H

typedef coefficient element;
enum { ELEMENTS = 256, LAST_DISTANCE = 256 >> LAYERS };

#define ONE (UINT64_MAX / Q + 1)

/* Hidden, or the compiler would multiply by it with shifts. */
ALWAYS_INLINE uint64_t hidden(uint64_t constant) {
  __asm__("" : "+r"(constant));
  return constant;
}

ALWAYS_INLINE uint64_t high_product(uint64_t a, uint64_t b) { return (unsigned __int128)a * b >> 64; }

/* A factor z is held as z / Q, so the low word of a product is the fraction of a z / Q. That times
 * Q is the residue, exactly so while a Q is below 2^64. */
ALWAYS_INLINE uint64_t times(uint64_t a, uint64_t factor) { return high_product(a * factor, Q); }

/* Each layer takes less than Q from the first operand, so this keeps all values positive. */
ALWAYS_INLINE uint64_t lifted(uint64_t a) { return a + LAYERS * Q; }

ALWAYS_INLINE void forward_butterfly(uint64_t *a, uint64_t *b, uint64_t factor) {
  const uint64_t product = times(*b, factor);
  *b = *a - product;
  *a += product;
}

ALWAYS_INLINE uint64_t inverse_sum(uint64_t a, uint64_t b) { return a + b; }

ALWAYS_INLINE uint64_t inverse_difference(uint64_t a, uint64_t b, uint64_t factor) {
  return times(b - a + hidden(256 * (uint64_t)Q), factor);
}

ALWAYS_INLINE void finish_forward(uint64_t v[16], size_t group) {
  (void)group;
  UNROLLED
  for (int i = 0; i < 16; i++) v[i] = times(v[i], hidden(ONE));
}

ALWAYS_INLINE void start_inverse(uint64_t v[16], size_t group) { (void)v, (void)group; }

ALWAYS_INLINE void multiply_transforms(element *restrict f, const element *restrict g) {
  ROLLED
  for (size_t at = 0; at < ELEMENTS; at += 16) {
#ifdef ML_KEM
    UNROLLED
    for (size_t i = at; i < at + 16; i += 2) {
      const uint64_t a0 = f[i], a1 = f[i + 1], b0 = g[i], b1 = g[i + 1];
      f[i] = (element)high_product(a0 * b0 * hidden(ONE) + a1 * b1 * ntt_gammas[i / 2], Q);
      f[i + 1] = (element)times(a0 * b1 + a1 * b0, hidden(ONE));
    }
#else
    /* The product is too large for `times`. With 11 more bits of 1 / Q, its quotient is exact. */
    const uint64_t reciprocal = (uint64_t)(((unsigned __int128)1 << 75) / Q) + 1;
    UNROLLED
    for (size_t i = at; i < at + 16; i++) {
      const uint64_t product = (uint64_t)f[i] * g[i];
      f[i] = (element)(product - (high_product(product, reciprocal) >> 11) * hidden(Q));
    }
#endif
  }
}

#endif
