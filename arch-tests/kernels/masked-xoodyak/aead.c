/* The Xoodyak AEAD on a masked state. Data goes into the first share, and only the key stream and the
 * tag are ever unmasked. The compiler chooses these registers, so shares.h does not cover this file. */
enum { TAG_WORDS = 4 };

#include "../common/aead_api.h"
#include "state.h"

enum { KEY_WORDS = 4, NONCE_WORDS = 4, AD_WORDS = 11, TEXT_WORDS = 6, PADDING = 0x01 };
enum { KEY_DOMAIN = 0x02, AD_DOMAIN = 0x03, TAG_DOMAIN = 0x40, TEXT_DOMAIN = 0x80 };

static void add_domain(masked_state *state, uint32_t domain) {
  state->share[0][STATE_WORDS - 1] ^= domain << 24;
}

/* A short block has its padding; that of a whole one follows it. */
static void add_block(masked_state *state, const uint32_t *block, size_t count, size_t size) {
  for (size_t i = 0; i < count; i++) state->share[0][i] ^= block[i];
  if (size >= 4 * count) state->share[0][count] ^= PADDING;
}

ALWAYS_INLINE void run_aead(direction way, uint32_t tag[TAG_WORDS], uint8_t *out, const uint8_t *in,
                            size_t size, const uint8_t *ad, size_t ad_size, const uint8_t *nonce,
                            const uint8_t *key) {
  masked_state state = {0};
  uint32_t block[STATE_WORDS], stream[TEXT_WORDS], *const first = state.share[0];
  load_words(first, key, KEY_WORDS);
  load_words(first + KEY_WORDS, nonce, NONCE_WORDS);
  first[KEY_WORDS + NONCE_WORDS] = 4 * NONCE_WORDS | PADDING << 8;
  add_domain(&state, KEY_DOMAIN);
  seed_generator(&state, first + KEY_WORDS, NONCE_WORDS);

  for (uint32_t domain = AD_DOMAIN;; domain = 0, ad_size -= 4 * AD_WORDS, ad += 4 * AD_WORDS) {
    masked_xoodoo12(&state);
    read_block(block, AD_WORDS, ad, ad_size, PADDING);
    add_block(&state, block, AD_WORDS, ad_size);
    add_domain(&state, domain);
    if (ad_size <= 4 * AD_WORDS) break;
  }

  add_domain(&state, TEXT_DOMAIN);
  for (size_t done = 0; done == 0 || done < size; done += 4 * TEXT_WORDS) {
    masked_xoodoo12(&state);
    unmask(stream, &state, TEXT_WORDS);
    crypt_block(way, block, stream, TEXT_WORDS, out + done, in + done, size - done, PADDING);
    add_block(&state, block, TEXT_WORDS, size - done);
  }

  add_domain(&state, TAG_DOMAIN);
  masked_xoodoo12(&state);
  unmask(tag, &state, TAG_WORDS);
}
