/* What the Ascon modes and ISAP share.
 * The including file defines RATE_LANES, and BLOCK_ROUNDS, the rounds after an absorbed block. */
#ifndef ASCON_SPONGE_H
#define ASCON_SPONGE_H

#include "../common/blocks.h"
#include "state.h"

enum { RATE_WORDS = 2 * RATE_LANES, RATE = 8 * RATE_LANES };

#ifdef ASCON_V12
enum { PADDING = 0x80 };
#else
enum { PADDING = 0x01 };
#endif

/* A key or a nonce. */
ALWAYS_INLINE void read_two_lanes(lane *lanes, const uint8_t *bytes) {
  uint32_t words[4];
  read_block(words, 4, bytes, sizeof words, 0);
  lanes[0] = lane_from_words(words);
  lanes[1] = lane_from_words(words + 2);
}

ALWAYS_INLINE void xor_rate(ascon_state *s, const uint32_t block[RATE_WORDS]) {
  for (int i = 0; i < RATE_LANES; i++) xor_lane(&s->x[i], lane_from_words(block + 2 * i));
}

ALWAYS_INLINE void read_rate(uint32_t block[RATE_WORDS], const ascon_state *s) {
  for (int i = 0; i < RATE_LANES; i++) lane_to_words(block + 2 * i, s->x[i]);
}

ALWAYS_INLINE void absorb_block(ascon_state *s, const uint8_t *data, size_t size) {
  uint32_t block[RATE_WORDS];
  read_block(block, RATE_WORDS, data, size, PADDING);
  xor_rate(s, block);
  PERMUTE(s, BLOCK_ROUNDS);
}

/* The last block is the one with the padding, even if it has no data. */
ALWAYS_INLINE void absorb(ascon_state *s, const uint8_t *data, size_t size) {
  for (size_t blocks = size / RATE; blocks; blocks--, data += RATE) absorb_block(s, data, RATE);
  absorb_block(s, data, size % RATE);
}

/* Flips the last bit of the state. A lane's bits 0 and 63 lie alike in both of its forms. */
ALWAYS_INLINE void end_associated_data(ascon_state *s) {
#ifdef ASCON_V12
  s->x[4].lo ^= 1;
#else
  s->x[4].hi ^= 0x80000000;
#endif
}

#endif
