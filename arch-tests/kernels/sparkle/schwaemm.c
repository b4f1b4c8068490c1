/* Schwaemm256-128. The first eight words of the state are the rate. */
enum { TAG_WORDS = 4 };

#include "../common/aead_api.h"
#include "state.h"

enum { RATE_WORDS = 8, RATE = 4 * RATE_WORDS, KEY_WORDS = 4, PADDING = 0x80 };

/* The domain of a last block that is padded. That of a whole one is the next number. */
enum { AD_DOMAIN = 4, MESSAGE_DOMAIN = 6 };

/* The feedback function and rate whitening in one. */
ALWAYS_INLINE void feed_back(uint32_t s[STATE_WORDS], const uint32_t block[RATE_WORDS]) {
  for (int i = 0; i < RATE_WORDS / 2; i++) {
    const uint32_t whitened = s[4 + i] ^ s[8 + i];
    s[4 + i] = whitened ^ s[i] ^ block[4 + i];
    s[i] = whitened ^ block[i];
  }
}

ALWAYS_INLINE void absorb_last(uint32_t s[STATE_WORDS], const uint32_t block[RATE_WORDS],
                               uint32_t domain, size_t size) {
  s[STATE_WORDS - 1] ^= (domain + (size == RATE)) << 24;
  feed_back(s, block);
  permute_big(s);
}

ALWAYS_INLINE void run_aead(direction way, uint32_t tag[TAG_WORDS], uint8_t *out, const uint8_t *in,
                            size_t size, const uint8_t *ad, size_t ad_size, const uint8_t *nonce,
                            const uint8_t *key) {
  uint32_t s[STATE_WORDS], block[RATE_WORDS];
  read_block(s, RATE_WORDS, nonce, RATE, 0);
  read_block(s + RATE_WORDS, KEY_WORDS, key, 4 * KEY_WORDS, 0);
  permute_big(s);

  if (ad_size) {
    for (;; ad_size -= RATE, ad += RATE) {
      read_block(block, RATE_WORDS, ad, ad_size, PADDING);
      if (ad_size <= RATE) break;
      feed_back(s, block);
      permute_slim(s);
    }
    absorb_last(s, block, AD_DOMAIN, ad_size);
  }

  if (size) {
    for (;; size -= RATE, out += RATE, in += RATE) {
      crypt_block(way, block, s, RATE_WORDS, out, in, size, PADDING);
      if (size <= RATE) break;
      feed_back(s, block);
      permute_slim(s);
    }
    absorb_last(s, block, MESSAGE_DOMAIN, size);
  }

  read_block(block, KEY_WORDS, key, 4 * KEY_WORDS, 0);
  for (int i = 0; i < TAG_WORDS; i++) tag[i] = s[RATE_WORDS + i] ^ block[i];
}
