/* The sponge of the Ascon hashes and XOFs, which differ in little but their initial values. */
#ifndef ASCON_HASH_H
#define ASCON_HASH_H

enum { RATE_LANES = 1, BLOCK_ROUNDS = 12 };

#include "crypto_api.h"
#include "sponge.h"

ALWAYS_INLINE void start_hash(ascon_state *s, uint64_t iv) {
  s->x[0] = lane_from_value(iv);
  for (int i = 1; i < 5; i++) s->x[i] = (lane){0, 0};
  PERMUTE(s, 12);
}

ALWAYS_INLINE void squeeze(ascon_state *s, uint8_t *out, size_t size) {
  for (;; size -= RATE, out += RATE) {
    uint32_t block[RATE_WORDS];
    read_rate(block, s);
    write_block(out, size, block, RATE_WORDS);
    if (size <= RATE) return;
    PERMUTE(s, 12);
  }
}

#endif
