/* Butterflies with pqc. An element is a whole register, and every value stays below Q. */
#ifndef KERNELS_NTT_ISE_H
#define KERNELS_NTT_ISE_H

#include "isecheck_ise.h"

typedef uint64_t __attribute__((may_alias)) element;
enum { ELEMENTS = 256 * LANE_BITS / 64, LAST_DISTANCE = 1 };

#ifdef ML_KEM
#define LANES(operation) isecheck_kem_##operation
#else
#define LANES(operation) isecheck_dsa_##operation
#endif

ALWAYS_INLINE uint64_t times(uint64_t a, uint64_t factor) { return LANES(mul)(a, factor); }

ALWAYS_INLINE uint64_t lifted(uint64_t a) { return a; }

ALWAYS_INLINE void forward_butterfly(uint64_t *a, uint64_t *b, uint64_t factor) {
  const uint64_t sum = LANES(muladd)(*b, factor, *a);
  *b = LANES(mulsub)(*b, factor, *a);
  *a = sum;
}

ALWAYS_INLINE uint64_t inverse_sum(uint64_t a, uint64_t b) { return LANES(add)(a, b); }

ALWAYS_INLINE uint64_t inverse_difference(uint64_t a, uint64_t b, uint64_t factor) {
  return LANES(submul)(b, a, factor);
}

/* The last layer pairs the halves of each register, so it works between two transpositions. */
ALWAYS_INLINE void transpose(uint64_t *a, uint64_t *b) {
  const uint64_t lows = isecheck_pack(*a, *b);
  *b = isecheck_pack(*a >> 32, *b >> 32);
  *a = lows;
}

ALWAYS_INLINE void finish_forward(uint64_t v[16], size_t group) {
  UNROLLED
  for (int i = 0; i < 16; i += 2) {
    transpose(v + i, v + i + 1);
    forward_butterfly(v + i, v + i + 1, ntt_zetas[ELEMENTS + 8 * group + i / 2]);
    transpose(v + i, v + i + 1);
  }
}

/* The factors run backwards here, so the two registers change places. */
ALWAYS_INLINE void start_inverse(uint64_t v[16], size_t group) {
  UNROLLED
  for (int i = 0; i < 16; i += 2) {
    uint64_t *a = v + i + 1, *b = v + i;
    transpose(a, b);
    const uint64_t sum = inverse_sum(*a, *b);
    *b = inverse_difference(*a, *b, ntt_zetas[3 * ELEMENTS / 2 - 1 - 8 * group - i / 2]);
    *a = sum;
    transpose(a, b);
  }
}

ALWAYS_INLINE void multiply_transforms(element *restrict f, const element *restrict g) {
  ROLLED
  for (size_t at = 0; at < ELEMENTS; at += 16) {
    UNROLLED
    for (size_t i = at; i < at + 16; i++) {
#ifdef ML_KEM
      /* (a0, a1) b0 + (a1, a0) (b1 gamma, b1), for two pairs at once. */
      const uint64_t b0 = isecheck_xperm8(g[i], 0x0504050401000100);
      const uint64_t b1 = isecheck_xperm8(g[i], 0x0706070603020302);
      const uint64_t exchanged = isecheck_xperm8(f[i], 0x0504070601000302);
      f[i] = isecheck_kem_muladd(exchanged, times(b1, ntt_gammas[i]), times(f[i], b0));
#else
      f[i] = times(f[i], g[i]);
#endif
    }
  }
}

#endif
