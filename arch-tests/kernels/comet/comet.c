/* The COMET-128 mode. Only lengths and addresses decide a branch. */
enum { TAG_WORDS = 4 };

#include "../common/aead_api.h"
#include "cipher.h"

enum { BLOCK = 16, PADDING = 0x01 };

/* Flips a bit of the key state. */
#define MARK(z, bit) ((z)[(bit) / 32] ^= UINT32_C(1) << (bit) % 32)

/* The carry becomes a bit mask: the multiplier's time depends on its operands. */
static void encrypt_under_next_key(uint32_t y[4], uint32_t z[4]) {
  const uint32_t carry = (uint32_t)((int32_t)z[1] >> 31);
  z[1] = z[1] << 1 | z[0] >> 31;
  z[0] = z[0] << 1 ^ (carry & 0x1b);
  comet_cipher(y, z);
}

static void begin(uint32_t y[4], uint32_t z[4], const uint8_t *key, const uint8_t *nonce,
                  const uint8_t *ad, size_t size) {
  load_words(y, key, 4);
  load_words(z, nonce, 4);
  comet_cipher(z, y);
  if (size) MARK(z, 123);
  for (size_t used; size; size -= used, ad += used) {
    uint32_t data[4];
    used = block_bytes(size, 4);
    if (used < BLOCK) MARK(z, 124);
    encrypt_under_next_key(y, z);
    read_block(data, 4, ad, size, PADDING);
    for (int i = 0; i < 4; i++) y[i] ^= data[i];
  }
}

ALWAYS_INLINE void run_aead(direction way, uint32_t y[TAG_WORDS], uint8_t *out, const uint8_t *in,
                            size_t size, const uint8_t *ad, size_t ad_size, const uint8_t *nonce,
                            const uint8_t *key) {
  uint32_t z[4];
  begin(y, z, key, nonce, ad, ad_size);
  if (size) MARK(z, 5);
  for (size_t used; size; size -= used, in += used, out += used) {
    used = block_bytes(size, 4);
    if (used < BLOCK) MARK(z, 126);
    encrypt_under_next_key(y, z);
    const uint32_t stream[4] = {y[3], y[2] >> 1 | y[2] << 31, y[0], y[1]};
    uint32_t plaintext[4];
    crypt_block(way, plaintext, stream, 4, out, in, size, PADDING);
    for (int i = 0; i < 4; i++) y[i] ^= plaintext[i];
  }
  MARK(z, 127);
  encrypt_under_next_key(y, z);
}
