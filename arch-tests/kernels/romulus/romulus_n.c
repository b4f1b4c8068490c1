/* The Romulus-N mode. Only lengths and addresses decide a branch. */
#include "../common/tag.h"
#include "crypto_api.h"
#include "skinny.h"

enum { BLOCK = 16 };

/* The domain, which is the last byte of TK1's second row. */
enum { AD = 0x08, TEXT = 0x04, LAST = 0x10, AD_PADDED = 0x02, TEXT_PADDED = 0x01 };

typedef struct {
  uint32_t s[4];
  skinny cipher;
} romulus;

/* The block counter is a 56-bit LFSR. */
ALWAYS_INLINE uint64_t stepped(uint64_t counter) {
  const uint32_t feedback = (int32_t)(counter >> 32 << 8) >> 31 & 0x95;
  return (counter << 9 >> 8) ^ feedback;
}

ALWAYS_INLINE uint64_t tk1(uint64_t counter, uint32_t domain) {
  return counter | (uint64_t)domain << 56;
}

/* G on the four bytes of a row. */
ALWAYS_INLINE uint32_t keystream(uint32_t row) {
  return (row >> 1 & 0x7f7f7f7f) | ((row ^ row << 7) & 0x80808080);
}

ALWAYS_INLINE void absorb(romulus *state, const uint32_t data[4]) {
  for (int i = 0; i < 4; i++) state->s[i] ^= data[i];
}

/* Up to a block from `size` bytes. A short block is filled with zeros and ends in its length. */
ALWAYS_INLINE void load_padded(uint32_t data[4], const uint8_t *in, size_t size) {
  if (size >= BLOCK) {
    load_words(data, in, 4);
    return;
  }
  data[0] = data[1] = data[2] = 0;
  data[3] = (uint32_t)size << 24;
  for (size_t i = 0; i < size; i++) ((uint8_t *)data)[i] = in[i];
}

ALWAYS_INLINE bool is_padded(size_t size) { return size == 0 || size % BLOCK != 0; }

/* All that comes before the message. It leaves the nonce as the cipher's tweak. */
static void begin(romulus *state, const uint8_t *key, const uint8_t *nonce, const uint8_t *ad,
                  size_t ad_size) {
  skinny_set_key(&state->cipher, key);
  for (int i = 0; i < 4; i++) state->s[i] = 0;

  uint32_t data[4];
  uint64_t counter = 1;
  size_t at = 0;
  /* Of each pair of blocks, the first goes into the state and the second is the tweak. */
  do {
    load_padded(data, ad + at, ad_size - at);
    absorb(state, data);
    counter = stepped(counter);
    at += BLOCK;
    if (at >= ad_size) break;
    load_padded(data, ad + at, ad_size - at);
    skinny_run_once(&state->cipher, state->s, tk1(counter, AD), data);
    counter = stepped(counter);
    at += BLOCK;
  } while (at < ad_size);

  load_words(data, nonce, 4);
  skinny_set_tweak(&state->cipher, data);
  const uint32_t domain = AD | LAST | (is_padded(ad_size) ? AD_PADDED : 0);
  skinny_run(&state->cipher, state->s, tk1(counter, domain));
}

/* Leaves the tag in the state. */
ALWAYS_INLINE void crypt(romulus *state, uint8_t *out, const uint8_t *in, size_t size,
                         bool decrypting) {
  const bool padded = is_padded(size);
  uint64_t counter = 1;
  for (; size >= BLOCK; size -= BLOCK, in += BLOCK, out += BLOCK) {
    uint32_t input[4], output[4];
    load_words(input, in, 4);
    for (int i = 0; i < 4; i++) output[i] = input[i] ^ keystream(state->s[i]);
    absorb(state, decrypting ? output : input);
    store_words(out, output, 4);
    counter = stepped(counter);
    skinny_run(&state->cipher, state->s, tk1(counter, size == BLOCK ? TEXT | LAST : TEXT));
  }

  if (padded) {
    uint32_t plaintext[4], stream[4];
    for (int i = 0; i < 4; i++) stream[i] = keystream(state->s[i]);
    if (!decrypting) load_padded(plaintext, in, size);
    for (size_t i = 0; i < size; i++) out[i] = in[i] ^ ((const uint8_t *)stream)[i];
    if (decrypting) load_padded(plaintext, out, size);
    absorb(state, plaintext);
    skinny_run(&state->cipher, state->s, tk1(stepped(counter), TEXT | LAST | TEXT_PADDED));
  }
  for (int i = 0; i < 4; i++) state->s[i] = keystream(state->s[i]);
}

int crypto_aead_encrypt(unsigned char *c, unsigned long long *clen, const unsigned char *m,
                        unsigned long long mlen, const unsigned char *ad, unsigned long long adlen,
                        const unsigned char *nsec, const unsigned char *npub,
                        const unsigned char *k) {
  (void)nsec;
  const size_t size = (size_t)mlen;
  romulus state;
  *clen = size + BLOCK;
  begin(&state, k, npub, ad, (size_t)adlen);
  crypt(&state, c, m, size, false);
  store_words(c + size, state.s, 4);
  return 0;
}

int crypto_aead_decrypt(unsigned char *m, unsigned long long *mlen, unsigned char *nsec,
                        const unsigned char *c, unsigned long long clen, const unsigned char *ad,
                        unsigned long long adlen, const unsigned char *npub,
                        const unsigned char *k) {
  (void)nsec;
  if (clen < BLOCK) return reject_truncated(mlen);
  const size_t size = (size_t)clen - BLOCK;
  romulus state;
  begin(&state, k, npub, ad, (size_t)adlen);
  crypt(&state, m, c, size, true);
  return release_plaintext(m, mlen, size, tag_mask(state.s, c + size, 4));
}
