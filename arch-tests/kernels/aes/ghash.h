/* GHASH. Reversing the bits of each byte turns a block into a little-endian polynomial, in which
 * x^128 is x^7 + x^2 + x + 1. */
#ifndef KERNELS_GHASH_H
#define KERNELS_GHASH_H

#include "../common/words.h"

typedef struct {
  uint32_t word[4];
} polynomial;

typedef struct {
  polynomial sum;
#ifdef USE_ISE
  polynomial key;
#else
  polynomial multiples[2][16]; /* of the key, by the low and by the high nibble of a byte */
#endif
} ghash;

ALWAYS_INLINE uint32_t reflect(uint32_t x) {
  unsigned long whole;
  __asm__("brev8 %0, %1" : "=r"(whole) : "r"(x));
  return (uint32_t)whole;
}

void ghash_start(ghash *g, const uint32_t key[4]);

/* The count is positive. */
void ghash_blocks(ghash *g, const aliased_word *data, size_t count);

#endif
