/* The Romulus-N mode. Only lengths and addresses decide a branch. */
enum { TAG_WORDS = 4 };

#include "../common/aead_api.h"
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

/* G, on the four bytes of a row at once. */
ALWAYS_INLINE void output(uint32_t words[4], const romulus *state) {
  for (int i = 0; i < 4; i++) {
    const uint32_t row = state->s[i];
    words[i] = (row >> 1 & 0x7f7f7f7f) | ((row ^ row << 7) & 0x80808080);
  }
}

ALWAYS_INLINE void absorb(romulus *state, const uint32_t data[4]) {
  for (int i = 0; i < 4; i++) state->s[i] ^= data[i];
}

/* A short block is filled with zeros and ends in its length. */
ALWAYS_INLINE void add_length(uint32_t data[4], size_t size) {
  if (size < BLOCK) data[3] |= (uint32_t)size << 24;
}

ALWAYS_INLINE void read_padded(uint32_t data[4], const uint8_t *in, size_t size) {
  read_block(data, 4, in, size, 0);
  add_length(data, size);
}

/* All that comes before the message. It leaves the nonce as the cipher's tweak. */
static void begin(romulus *state, const uint8_t *key, const uint8_t *nonce, const uint8_t *ad,
                  size_t size) {
  skinny_set_key(&state->cipher, key);
  for (int i = 0; i < 4; i++) state->s[i] = 0;

  /* Of each pair of blocks, the first goes into the state and the second is the tweak. */
  uint32_t data[4], tweak[4];
  uint64_t counter = 1;
  const bool padded = size == 0 || size % BLOCK != 0;
  for (;; size -= 2 * BLOCK, ad += 2 * BLOCK) {
    read_padded(data, ad, size);
    absorb(state, data);
    counter = stepped(counter);
    if (size <= BLOCK) break;
    read_padded(tweak, ad + BLOCK, size - BLOCK);
    skinny_run_once(&state->cipher, state->s, tk1(counter, AD), tweak);
    counter = stepped(counter);
    if (size <= 2 * BLOCK) break;
  }

  read_padded(tweak, nonce, BLOCK);
  skinny_set_tweak(&state->cipher, tweak);
  skinny_run(&state->cipher, state->s, tk1(counter, AD | LAST | (padded ? AD_PADDED : 0)));
}

ALWAYS_INLINE void text_block(direction way, romulus *state, uint8_t *out, const uint8_t *in,
                              size_t size, uint64_t tweakey) {
  uint32_t stream[4], plaintext[4];
  output(stream, state);
  crypt_block(way, plaintext, stream, 4, out, in, size, 0);
  add_length(plaintext, size);
  absorb(state, plaintext);
  skinny_run(&state->cipher, state->s, tweakey);
}

ALWAYS_INLINE void run_aead(direction way, uint32_t tag[TAG_WORDS], uint8_t *out, const uint8_t *in,
                            size_t size, const uint8_t *ad, size_t ad_size, const uint8_t *nonce,
                            const uint8_t *key) {
  romulus state;
  begin(&state, key, nonce, ad, ad_size);
  uint64_t counter = stepped(1);
  for (; size > BLOCK; size -= BLOCK, in += BLOCK, out += BLOCK) {
    text_block(way, &state, out, in, BLOCK, tk1(counter, TEXT));
    counter = stepped(counter);
  }
  const uint32_t domain = TEXT | LAST | (size < BLOCK ? TEXT_PADDED : 0);
  text_block(way, &state, out, in, size, tk1(counter, domain));
  output(tag, &state);
}
