/* The COFB mode over GIFT-128. Only lengths and addresses decide a branch. */
enum { TAG_WORDS = 4 };

#include "../common/aead_api.h"
#include "gift128.h"

enum { BLOCK = 16, PADDING = 0x80 };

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

ALWAYS_INLINE uint64_t last_mask(uint64_t mask, size_t size) {
  mask = tripled(mask);
  return size == BLOCK ? mask : tripled(mask);
}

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

/* All that comes before the message, and is the same in both directions. */
static void begin(cofb *state, const uint8_t *key, const uint8_t *nonce, const uint8_t *ad,
                  size_t size, bool has_message) {
  gift128_set_key(&state->key, key);
  load_big_endian(state->y, nonce);
  gift128_encrypt(state->y, &state->key);
  uint64_t mask = (uint64_t)state->y[0] << 32 | state->y[1];

  uint32_t data[4];
  for (; size > BLOCK; size -= BLOCK, ad += BLOCK) {
    read_block(data, 4, ad, BLOCK, PADDING);
    mask = doubled(mask);
    feed(state, data, mask);
  }
  read_block(data, 4, ad, size, PADDING);
  mask = last_mask(mask, size);
  if (!has_message) mask = tripled(tripled(mask));
  state->mask = mask;
  feed(state, data, mask);
}

/* The last output, with its words as they would lie in memory. */
ALWAYS_INLINE void output(uint32_t words[4], const cofb *state) {
  for (int i = 0; i < 4; i++) words[i] = __builtin_bswap32(state->y[i]);
}

ALWAYS_INLINE void text_block(direction way, cofb *state, uint8_t *out, const uint8_t *in,
                              size_t size, uint64_t mask) {
  uint32_t stream[4], plaintext[4];
  output(stream, state);
  crypt_block(way, plaintext, stream, 4, out, in, size, PADDING);
  feed(state, plaintext, mask);
}

ALWAYS_INLINE void run_aead(direction way, uint32_t tag[TAG_WORDS], uint8_t *out, const uint8_t *in,
                            size_t size, const uint8_t *ad, size_t ad_size, const uint8_t *nonce,
                            const uint8_t *key) {
  cofb state;
  begin(&state, key, nonce, ad, ad_size, size != 0);
  uint64_t mask = state.mask;
  for (; size > BLOCK; size -= BLOCK, in += BLOCK, out += BLOCK) {
    mask = doubled(mask);
    text_block(way, &state, out, in, BLOCK, mask);
  }
  if (size != 0) text_block(way, &state, out, in, size, last_mask(mask, size));
  output(tag, &state);
}
