/* The Xoodyak AEAD of NIST's final round. */
enum { TAG_WORDS = 4 };

#include "../common/aead_api.h"
#include "cyclist.h"

enum { KEY_WORDS = 4, NONCE_WORDS = 4, AD_WORDS = 11, TEXT_WORDS = 6, TEXT_RATE = 4 * TEXT_WORDS };
enum { KEY_DOMAIN = 0x02, AD_DOMAIN = 0x03, TAG_DOMAIN = 0x40, TEXT_DOMAIN = 0x80 };

ALWAYS_INLINE void run_aead(direction way, uint32_t tag[TAG_WORDS], uint8_t *out, const uint8_t *in,
                            size_t size, const uint8_t *ad, size_t ad_size, const uint8_t *nonce,
                            const uint8_t *key) {
  /* The first block is the key, the nonce and the nonce's length. */
  uint32_t s[STATE_WORDS] = {0};
  read_block(s, KEY_WORDS, key, 4 * KEY_WORDS, 0);
  read_block(s + KEY_WORDS, NONCE_WORDS, nonce, 4 * NONCE_WORDS, 0);
  s[KEY_WORDS + NONCE_WORDS] = 4 * NONCE_WORDS | PADDING << 8;
  add_domain(s, KEY_DOMAIN);
  permute(s);

  add_domain(s, AD_DOMAIN);
  absorb(s, AD_WORDS, ad, ad_size);

  add_domain(s, TEXT_DOMAIN);
  for (;; size -= TEXT_RATE, out += TEXT_RATE, in += TEXT_RATE) {
    uint32_t plain[TEXT_WORDS];
    permute(s);
    crypt_block(way, plain, s, TEXT_WORDS, out, in, size, PADDING);
    add_block(s, plain, TEXT_WORDS, size);
    if (size <= TEXT_RATE) break;
  }

  add_domain(s, TAG_DOMAIN);
  permute(s);
  copy_words(tag, s, TAG_WORDS);
}
