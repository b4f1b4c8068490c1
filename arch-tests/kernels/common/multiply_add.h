/* Sums of products on RV64, with mp-full if USE_ISE is set. */
#ifndef KERNELS_MULTIPLY_ADD_H
#define KERNELS_MULTIPLY_ADD_H

#include "words.h"

#if USE_ISE
#include "isecheck_ise.h"
#endif

/* The low word of a * b + c. */
ALWAYS_INLINE uint64_t multiply_add(uint64_t a, uint64_t b, uint64_t c) {
#if USE_ISE
  return isecheck_maddlu(a, b, c);
#else
  return a * b + c;
#endif
}

/* The low word of a * b + c + *carry. The high word is the next carry. */
ALWAYS_INLINE uint64_t multiply_add_carry(uint64_t a, uint64_t b, uint64_t c, uint64_t *carry) {
  const uint64_t low = multiply_add(a, b, c), sum = low + *carry;
#if USE_ISE
  *carry = isecheck_cadd(low, *carry, isecheck_maddhu(a, b, c));
#else
  *carry = (uint64_t)((unsigned __int128)a * b >> 64) + (low < c) + (sum < low);
#endif
  return sum;
}

#endif
