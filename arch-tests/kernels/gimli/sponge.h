/* What Gimli-Cipher and Gimli-Hash share. The last block has the padding, even if it has no data. */
#ifndef GIMLI_SPONGE_H
#define GIMLI_SPONGE_H

#include "../common/blocks.h"
#include "state.h"

enum { RATE_WORDS = 4, RATE = 4 * RATE_WORDS, PADDING = 0x01 };

ALWAYS_INLINE void absorb_block(uint32_t s[STATE_WORDS], const uint32_t block[RATE_WORDS],
                                bool is_last) {
  UNROLLED
  for (int i = 0; i < RATE_WORDS; i++) s[i] ^= block[i];
  if (is_last) s[STATE_WORDS - 1] ^= 1 << 24;
  permute(s);
}

ALWAYS_INLINE void absorb(uint32_t s[STATE_WORDS], const uint8_t *data, size_t size) {
  uint32_t block[RATE_WORDS];
  for (size_t blocks = size / RATE; blocks; blocks--, data += RATE) {
    read_block(block, RATE_WORDS, data, RATE, PADDING);
    absorb_block(s, block, false);
  }
  read_block(block, RATE_WORDS, data, size % RATE, PADDING);
  absorb_block(s, block, true);
}

#endif
