/* The end of a decryption. No branch or address depends on the tags, nor even on the verdict. */
#ifndef KERNELS_TAG_H
#define KERNELS_TAG_H

#include "words.h"

/* All ones if the `count` words of the computed tag equal the received bytes, and zero if not. */
ALWAYS_INLINE uint32_t tag_mask(const uint32_t *computed, const uint8_t *received, size_t count) {
  uint32_t difference = 0;
  if (is_aligned(received)) {
    for (size_t i = 0; i < count; i++) {
      difference |= computed[i] ^ ((const aliased_word *)received)[i];
    }
  } else {
    ROLLED
    for (size_t i = 0; i < 4 * count; i++) {
      difference |= ((const uint8_t *)computed)[i] ^ received[i];
    }
  }
  uint32_t mask = -(uint32_t)(difference == 0);
  /* Hides that the mask has only two values, or the compiler would branch on it. */
  __asm__("" : "+r"(mask));
  return mask;
}

/* Keeps the plaintext under a mask of ones and zeroes it under a mask of zeros. Sets *mlen and
 * returns what crypto_aead_decrypt returns. */
ALWAYS_INLINE int release_plaintext(uint8_t *m, unsigned long long *mlen, size_t size,
                                    uint32_t mask) {
  *mlen = size & mask;
  if (is_aligned(m)) {
    for (; size >= 16; size -= 16, m += 16) {
      aliased_word *words = (aliased_word *)m;
      const uint32_t a = words[0], b = words[1], c = words[2], d = words[3];
      words[0] = a & mask;
      words[1] = b & mask;
      words[2] = c & mask;
      words[3] = d & mask;
    }
  }
  while (size--) *m++ &= (uint8_t)mask;
  return (int)~mask;
}

/* For a ciphertext that is shorter than a tag. */
ALWAYS_INLINE int reject_truncated(unsigned long long *mlen) {
  *mlen = 0;
  return -1;
}

#endif
