/* The COFB mode over GIFT-128. Only lengths and addresses decide a branch. */
#include "../common/tag.h"
#include "crypto_api.h"
#include "gift128.h"

enum { BLOCK = 16 };

typedef struct {
  uint32_t y[4];
  uint64_t mask;
  gift128_key key;
} cofb;

/* In GF(2^64). The carry becomes a bit mask: the multiplier's time depends on its operands. */
ALWAYS_INLINE uint64_t doubled(uint64_t mask) {
  return (mask + mask) ^ (uint32_t)((int32_t)(mask >> 32) >> 31 & 0x1b);
}

ALWAYS_INLINE uint64_t tripled(uint64_t mask) { return mask ^ doubled(mask); }

/* Feeds back the last output with a block of data, whose words are as they lay in memory. */
ALWAYS_INLINE void feed(cofb *state, const uint32_t data[4], uint64_t mask) {
  uint32_t *y = state->y;
  const uint32_t y0 = y[0], y1 = y[1];
  y[0] = __builtin_bswap32(data[0]) ^ y[2] ^ (uint32_t)(mask >> 32);
  y[1] = __builtin_bswap32(data[1]) ^ y[3] ^ (uint32_t)mask;
  y[2] = __builtin_bswap32(data[2]) ^ (y0 << 1 | y1 >> 31);
  y[3] = __builtin_bswap32(data[3]) ^ (y1 << 1 | y0 >> 31);
  gift128_encrypt(y, &state->key);
}

ALWAYS_INLINE void load_padded(uint32_t data[4], const uint8_t *in, size_t size) {
  for (int i = 0; i < 4; i++) data[i] = 0;
  for (size_t i = 0; i < size; i++) ((uint8_t *)data)[i] = in[i];
  ((uint8_t *)data)[size] = 0x80;
}

/* All that comes before the message, and is the same in both directions. */
static void begin(cofb *state, const uint8_t *key, const uint8_t *nonce, const uint8_t *ad,
                  size_t size, bool has_message) {
  gift128_set_key(&state->key, key);
  load_big_endian(state->y, nonce);
  gift128_encrypt(state->y, &state->key);
  uint64_t mask = (uint64_t)state->y[0] << 32 | state->y[1];

  for (; size > BLOCK; size -= BLOCK, ad += BLOCK) {
    uint32_t data[4];
    load_words(data, ad, 4);
    mask = doubled(mask);
    feed(state, data, mask);
  }

  uint32_t last[4];
  mask = tripled(mask);
  if (size == BLOCK) {
    load_words(last, ad, 4);
  } else {
    load_padded(last, ad, size);
    mask = tripled(mask);
  }
  if (!has_message) mask = tripled(tripled(mask));
  state->mask = mask;
  feed(state, last, mask);
}

ALWAYS_INLINE void crypt(cofb *state, uint8_t *out, const uint8_t *in, size_t size,
                         bool decrypting) {
  uint64_t mask = state->mask;
  for (; size >= BLOCK; size -= BLOCK, in += BLOCK, out += BLOCK) {
    uint32_t input[4], output[4];
    load_words(input, in, 4);
    for (int i = 0; i < 4; i++) output[i] = input[i] ^ __builtin_bswap32(state->y[i]);
    store_words(out, output, 4);
    mask = size == BLOCK ? tripled(mask) : doubled(mask);
    feed(state, decrypting ? output : input, mask);
  }
  if (size == 0) return;

  uint32_t plaintext[4];
  if (!decrypting) load_padded(plaintext, in, size);
  /* The slices are big-endian. */
  for (size_t i = 0; i < size; i++) out[i] = in[i] ^ ((const uint8_t *)state->y)[i ^ 3];
  if (decrypting) load_padded(plaintext, out, size);
  feed(state, plaintext, tripled(tripled(mask)));
}

int crypto_aead_encrypt(unsigned char *c, unsigned long long *clen, const unsigned char *m,
                        unsigned long long mlen, const unsigned char *ad, unsigned long long adlen,
                        const unsigned char *nsec, const unsigned char *npub,
                        const unsigned char *k) {
  (void)nsec;
  const size_t size = (size_t)mlen;
  cofb state;
  *clen = size + BLOCK;
  begin(&state, k, npub, ad, (size_t)adlen, size != 0);
  crypt(&state, c, m, size, false);
  store_big_endian(c + size, state.y);
  return 0;
}

int crypto_aead_decrypt(unsigned char *m, unsigned long long *mlen, unsigned char *nsec,
                        const unsigned char *c, unsigned long long clen, const unsigned char *ad,
                        unsigned long long adlen, const unsigned char *npub,
                        const unsigned char *k) {
  (void)nsec;
  if (clen < BLOCK) return reject_truncated(mlen);
  const size_t size = (size_t)clen - BLOCK;
  cofb state;
  begin(&state, k, npub, ad, (size_t)adlen, size != 0);
  crypt(&state, m, c, size, true);
  uint32_t tag[4];
  for (int i = 0; i < 4; i++) tag[i] = __builtin_bswap32(state.y[i]);
  return release_plaintext(m, mlen, size, tag_mask(tag, c + size, 4));
}
