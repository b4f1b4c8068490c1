/* Saturnin-CTR-Cascade, one block at a time. */
enum { TAG_WORDS = 8 };

#include "../common/aead_api.h"
#include "../common/shuffle.h"
#include "cascade.h"

static void crypt(const uint32_t key[WORDS], const uint8_t *nonce, uint8_t *out, const uint8_t *in,
                  size_t size) {
  uint32_t counter[WORDS], sliced[WORDS], stream[WORDS], plain[WORDS];
  read_block(counter, WORDS, nonce, NONCE_BYTES, PADDING);
  for (size_t at = 0; at < size; at += BLOCK) {
    counter[WORDS - 1] = reverse_bytes(1 + at / BLOCK);
    slice(sliced, counter);
    saturnin_encrypt(sliced, sliced, key, AEAD_CONSTANTS(KEYSTREAM_DOMAIN), AEAD_SUPER_ROUNDS);
    unslice(stream, sliced);
    crypt_block(ENCRYPT, plain, stream, WORDS, out + at, in + at, size - at, PADDING);
  }
}

ALWAYS_INLINE void run_aead(direction way, uint32_t tag[TAG_WORDS], uint8_t *out, const uint8_t *in,
                            size_t size, const uint8_t *ad, size_t ad_size, const uint8_t *nonce,
                            const uint8_t *key) {
  uint32_t sliced_key[WORDS], chain[WORDS], first[WORDS];
  read_sliced(sliced_key, key, BLOCK);
  copy_words(chain, sliced_key, WORDS);
  read_sliced(first, nonce, NONCE_BYTES);
  compress(chain, first, AEAD_CONSTANTS(AD_DOMAIN), AEAD_SUPER_ROUNDS);
  cascade(chain, ad, ad_size, AEAD_CONSTANTS(AD_DOMAIN), AEAD_SUPER_ROUNDS);

  if (way == ENCRYPT) crypt(sliced_key, nonce, out, in, size);
  cascade(chain, way == ENCRYPT ? out : in, size, AEAD_CONSTANTS(CIPHERTEXT_DOMAIN), AEAD_SUPER_ROUNDS);
  if (way == DECRYPT) crypt(sliced_key, nonce, out, in, size);
  unslice(tag, chain);
}
