/* Gimli-Cipher. */
enum { TAG_WORDS = 4 };

#include "../common/aead_api.h"
#include "sponge.h"

enum { NONCE_WORDS = 4, KEY_WORDS = 8 };

ALWAYS_INLINE void run_aead(direction way, uint32_t tag[TAG_WORDS], uint8_t *out, const uint8_t *in,
                            size_t size, const uint8_t *ad, size_t ad_size, const uint8_t *nonce,
                            const uint8_t *key) {
  uint32_t s[STATE_WORDS], plain[RATE_WORDS];
  read_block(s, NONCE_WORDS, nonce, 4 * NONCE_WORDS, 0);
  read_block(s + NONCE_WORDS, KEY_WORDS, key, 4 * KEY_WORDS, 0);
  permute(s);

  absorb(s, ad, ad_size);

  for (size_t blocks = size / RATE; blocks; blocks--, out += RATE, in += RATE) {
    crypt_block(way, plain, s, RATE_WORDS, out, in, RATE, PADDING);
    absorb_block(s, plain, false);
  }
  crypt_block(way, plain, s, RATE_WORDS, out, in, size % RATE, PADDING);
  absorb_block(s, plain, true);
  copy_words(tag, s, TAG_WORDS);
}
