/* The Cascade, which the AEAD and the hash share. The chain stays sliced from block to block. */
#ifndef SATURNIN_CASCADE_H
#define SATURNIN_CASCADE_H

#include "saturnin.h"

ALWAYS_INLINE void compress(uint32_t chain[WORDS], const uint32_t block[WORDS],
                            const uint32_t *constants, size_t super_rounds) {
  saturnin_encrypt(chain, block, chain, constants, super_rounds);
  UNROLLED
  for (int i = 0; i < WORDS; i++) chain[i] ^= block[i];
}

/* The block with the padding has the next domain, whose constants follow these. */
static void cascade(uint32_t chain[WORDS], const uint8_t *data, size_t size,
                    const uint32_t *constants, size_t super_rounds) {
  for (;; data += BLOCK, size -= BLOCK) {
    uint32_t block[WORDS];
    read_sliced(block, data, size);
    compress(chain, block, size < BLOCK ? constants + super_rounds : constants, super_rounds);
    if (size < BLOCK) return;
  }
}

#endif
