/* Dumbo (Elephant v2). With L(i) for the masking LFSR after i steps, block i is masked with L(i)
 * as associated data, L(i) + L(i + 1) as keystream, and L(i) + L(i + 2) as ciphertext. */
enum { TAG_WORDS = 2 };

#include "../common/aead_api.h"
#include "spongent.h"

enum { WORDS = SPONGENT_WORDS, BLOCK = 4 * WORDS, KEY_WORDS = 4, NONCE_WORDS = 3 };
enum { FIRST_AD_WORDS = WORDS - NONCE_WORDS, PADDING = 0x01 };

typedef struct {
  uint32_t word[WORDS];
} block;

typedef struct {
  block first_mask, nonce, sum;
} cipher;

ALWAYS_INLINE block add(block x, block y) {
  for (int i = 0; i < WORDS; i++) x.word[i] ^= y.word[i];
  return x;
}

/* Drops byte 0 and appends (byte 0 <<< 3) + (byte 3 << 7) + (byte 13 >> 7). */
ALWAYS_INLINE block next_mask(block x) {
  const uint32_t low = x.word[0];
  const uint32_t feedback = low << 3 ^ (low >> 5 & 7) ^ (low >> 17 & 0x80) ^ (x.word[3] >> 15 & 1);
  for (int i = 0; i < WORDS - 1; i++) x.word[i] = x.word[i] >> 8 | x.word[i + 1] << 24;
  x.word[WORDS - 1] = x.word[WORDS - 1] >> 8 | feedback << 24;
  return x;
}

ALWAYS_INLINE block permute_masked(block x, block mask) {
  block state = add(x, mask);
  spongent160(state.word);
  return add(state, mask);
}

static void initialise(cipher *c, const uint8_t *key, const uint8_t *nonce) {
  load_words(c->first_mask.word, key, KEY_WORDS);
  c->first_mask.word[KEY_WORDS] = 0;
  spongent160(c->first_mask.word);
  load_words(c->nonce.word, nonce, NONCE_WORDS);
  for (int i = NONCE_WORDS; i < WORDS; i++) c->nonce.word[i] = 0;
}

/* The nonce and the first bytes of the associated data start the sum, unpermuted. */
static void authenticate_ad(cipher *c, const uint8_t *ad, size_t size) {
  block x, mask = c->first_mask;
  copy_words(c->sum.word, c->nonce.word, NONCE_WORDS);
  read_block(c->sum.word + NONCE_WORDS, FIRST_AD_WORDS, ad, size, PADDING);

  for (size_t at = 4 * FIRST_AD_WORDS; at <= size; at += BLOCK) {
    mask = next_mask(mask);
    read_block(x.word, WORDS, ad + at, size - at, PADDING);
    c->sum = add(c->sum, permute_masked(x, mask));
  }
}

static void authenticate_ciphertext(cipher *c, const uint8_t *text, size_t size) {
  block x, mask = c->first_mask;
  for (size_t at = 0; at <= size; at += BLOCK) {
    read_block(x.word, WORDS, text + at, size - at, PADDING);
    const block next = next_mask(mask);
    c->sum = add(c->sum, permute_masked(x, add(mask, next_mask(next))));
    mask = next;
  }
  c->sum = permute_masked(c->sum, c->first_mask);
}

static void crypt(const cipher *c, uint8_t *out, const uint8_t *in, size_t size) {
  block x, mask = c->first_mask;
  for (size_t at = 0; at < size; at += BLOCK) {
    const block next = next_mask(mask);
    const block keystream = permute_masked(c->nonce, add(mask, next));
    crypt_block(ENCRYPT, x.word, keystream.word, WORDS, out + at, in + at, size - at, PADDING);
    mask = next;
  }
}

ALWAYS_INLINE void run_aead(direction way, uint32_t tag[TAG_WORDS], uint8_t *out, const uint8_t *in,
                            size_t size, const uint8_t *ad, size_t ad_size, const uint8_t *nonce,
                            const uint8_t *key) {
  cipher dumbo;
  initialise(&dumbo, key, nonce);
  authenticate_ad(&dumbo, ad, ad_size);
  if (way == DECRYPT) authenticate_ciphertext(&dumbo, in, size);
  crypt(&dumbo, out, in, size);
  if (way == ENCRYPT) authenticate_ciphertext(&dumbo, out, size);
  copy_words(tag, dumbo.sum.word, TAG_WORDS);
}
