/* The steps of the Cyclist mode that the AEAD and the hash share. */
#ifndef XOODYAK_CYCLIST_H
#define XOODYAK_CYCLIST_H

#include "../common/blocks.h"
#include "state.h"

enum { PADDING = 0x01 };

/* A domain goes into the last byte of the state. */
ALWAYS_INLINE void add_domain(uint32_t s[STATE_WORDS], uint32_t domain) {
  s[STATE_WORDS - 1] ^= domain << 24;
}

/* Adds a block of `count` words. A short one has its padding; that of a whole one follows it. */
ALWAYS_INLINE void add_block(uint32_t s[STATE_WORDS], const uint32_t *block, size_t count,
                             size_t size) {
  for (size_t i = 0; i < count; i++) s[i] ^= block[i];
  s[count] ^= size >= 4 * count ? PADDING : 0;
}

/* Absorbs at least one block, and permutes between blocks but not after the last. */
ALWAYS_INLINE void absorb(uint32_t s[STATE_WORDS], size_t count, const uint8_t *data, size_t size) {
  for (;; size -= 4 * count, data += 4 * count) {
    uint32_t block[STATE_WORDS];
    read_block(block, count, data, size, PADDING);
    add_block(s, block, count, size);
    if (size <= 4 * count) return;
    permute(s);
  }
}

#endif
