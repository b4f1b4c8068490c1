/* Esch256. */
#include "../common/blocks.h"
#include "../common/rotate.h"
#include "crypto_api.h"
#include "state.h"

#ifdef USE_ISE
#include "isecheck_ise.h"
#endif

enum { RATE_WORDS = 4, RATE = 4 * RATE_WORDS, PADDING = 0x80 };

ALWAYS_INLINE uint32_t ell_of_sum(uint32_t a, uint32_t b) {
#ifdef USE_ISE
  return isecheck_sparkle_ell(a, b);
#else
  const uint32_t sum = a ^ b;
  return rotate_right(sum ^ sum << 16, 16);
#endif
}

/* A block is two branches. With a third of zeros, it passes through the Feistel function. */
ALWAYS_INLINE void inject(uint32_t s[STATE_WORDS], const uint32_t block[RATE_WORDS]) {
  const uint32_t spread[2] = {ell_of_sum(block[1], block[3]), ell_of_sum(block[0], block[2])};
  for (int i = 0; i < RATE_WORDS; i++) s[i] ^= block[i];
  for (int i = 0; i < STATE_WORDS / 2; i++) s[i] ^= spread[i % 2];
}

int crypto_hash(unsigned char *out, const unsigned char *in, unsigned long long inlen) {
  uint32_t s[STATE_WORDS] = {0};
  size_t size = (size_t)inlen;
  for (;; size -= RATE, in += RATE) {
    uint32_t block[RATE_WORDS];
    read_block(block, RATE_WORDS, in, size, PADDING);
    inject(s, block);
    if (size <= RATE) break;
    permute_slim(s);
  }
  s[STATE_WORDS / 2 - 1] ^= (size == RATE ? 2 : 1) << 24;
  permute_big(s);
  write_block(out, RATE, s, RATE_WORDS);
  permute_slim(s);
  write_block(out + RATE, RATE, s, RATE_WORDS);
  return 0;
}
