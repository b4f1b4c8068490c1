/* AES-128-GCM with a 96-bit nonce. */
enum { TAG_WORDS = 4 };

#include "../common/aead_api.h"
#include "aes128.h"
#include "ghash.h"

enum { WORDS = AES_WORDS, BLOCK = 4 * WORDS, NONCE_WORDS = 3 };
enum { TAG_COUNTER = 1, FIRST_TEXT_COUNTER = 2 };

typedef struct {
  uint32_t counter_block[WORDS];
  uint32_t round_keys[AES_ROUND_KEY_WORDS] ROUND_KEYS_ALIGNED;
  ghash hash;
} cipher;

ALWAYS_INLINE void encrypt_counter(cipher *c, uint32_t out[WORDS], uint32_t counter) {
  c->counter_block[NONCE_WORDS] = __builtin_bswap32(counter);
  aes128_encrypt(out, c->counter_block, c->round_keys);
}

static void initialise(cipher *c, const uint8_t *key, const uint8_t *nonce) {
  load_words(c->round_keys, key, WORDS);
  aes128_expand_key(c->round_keys);
  load_words(c->counter_block, nonce, NONCE_WORDS);
  uint32_t hash_key[WORDS] = {0};
  aes128_encrypt(hash_key, hash_key, c->round_keys);
  ghash_start(&c->hash, hash_key);
}

/* Whole aligned blocks are hashed where they are; the others are copied, and filled with zeros. */
static void authenticate(cipher *c, const uint8_t *data, size_t size) {
  const size_t whole = is_aligned(data) ? size / BLOCK : 0;
  if (whole > 0) ghash_blocks(&c->hash, (const aliased_word *)data, whole);
  for (size_t at = whole * BLOCK; at < size; at += BLOCK) {
    uint32_t block[WORDS];
    read_block(block, WORDS, data + at, size - at, 0);
    ghash_blocks(&c->hash, block, 1);
  }
}

static void crypt(cipher *c, uint8_t *out, const uint8_t *in, size_t size) {
  uint32_t keystream[WORDS], plain[WORDS], counter = FIRST_TEXT_COUNTER;
  for (size_t at = 0; at < size; at += BLOCK) {
    encrypt_counter(c, keystream, counter++);
    crypt_block(ENCRYPT, plain, keystream, WORDS, out + at, in + at, size - at, 0);
  }
}

static void finish(cipher *c, uint32_t tag[WORDS], size_t ad_size, size_t text_size) {
  const uint32_t bit_lengths[WORDS] = {
      __builtin_bswap32(ad_size >> 29), __builtin_bswap32(ad_size << 3),
      __builtin_bswap32(text_size >> 29), __builtin_bswap32(text_size << 3)};
  ghash_blocks(&c->hash, bit_lengths, 1);
  encrypt_counter(c, tag, TAG_COUNTER);
  for (int i = 0; i < WORDS; i++) tag[i] ^= reflect(c->hash.sum.word[i]);
}

ALWAYS_INLINE void run_aead(direction way, uint32_t tag[TAG_WORDS], uint8_t *out, const uint8_t *in,
                            size_t size, const uint8_t *ad, size_t ad_size, const uint8_t *nonce,
                            const uint8_t *key) {
  cipher gcm;
  initialise(&gcm, key, nonce);
  authenticate(&gcm, ad, ad_size);
  if (way == DECRYPT) authenticate(&gcm, in, size);
  crypt(&gcm, out, in, size);
  if (way == ENCRYPT) authenticate(&gcm, out, size);
  finish(&gcm, tag, ad_size, size);
}
