/* GIFT-128 with gsp. That takes the classical state, in which bit j of nibble n is bit n of slice j,
 * so the block is converted on the way in and out, and the key stays in that form throughout. */
#include "../gift/gift128.h"
#include "operations.h"

/* Bit n of the low byte goes to bit 4n. */
ALWAYS_INLINE uint32_t spread(uint32_t x) {
  x = (x & 0x0f) | (x & 0xf0) << 12;
  x = (x | x << 6) & 0x03030303;
  return (x | x << 3) & 0x11111111;
}

ALWAYS_INLINE uint32_t gathered(uint32_t x) {
  x &= 0x11111111;
  x = (x | x >> 3) & 0x03030303;
  x = (x | x >> 6) & 0x000f000f;
  return (x | x >> 12) & 0xff;
}

/* A key word holds two 16-bit halves; spread, each fills two words. The high half rotates right by 2
 * bits, and the low half by 12. */
ALWAYS_INLINE void update_key_word(uint32_t k[4]) {
  const uint32_t k0 = k[0], k1 = k[1], k2 = k[2], k3 = k[3];
  k[0] = k1 >> 16 | k0 << 16;
  k[1] = k0 >> 16 | k1 << 16;
  k[2] = k2 >> 8 | k3 << 24;
  k[3] = k3 >> 8 | k2 << 24;
}

void gift128_encrypt(uint32_t block[4], const gift128_key *key) {
  uint32_t x[4] = {0}, keys[4][4];
  for (int j = 0; j < 4; j++) {
    for (int i = 0; i < 4; i++) {
      x[i] |= spread(block[j] >> 8 * i) << j;
      keys[j][i] = spread(key->words[j] >> 8 * i);
    }
  }

  /* The key words stay where they are, and their roles move. */
  uint32_t constant = 0;
  for (unsigned round = 0; round < 40; round++) {
    const uint32_t *u = keys[(1 - round) % 4];
    uint32_t *v = keys[(3 - round) % 4];
    hokster_gift_round(x);
    for (int i = 0; i < 4; i++) x[i] ^= u[i] << 2 ^ v[i] << 1;
    constant = (constant << 4 & 0x111111) | ((constant >> 20 ^ constant >> 16 ^ 1) & 1);
    x[0] ^= constant << 3;
    x[3] ^= 0x80000000;
    update_key_word(v);
  }

  for (int j = 0; j < 4; j++) {
    block[j] = joined(gathered(x[3] >> j), gathered(x[2] >> j), gathered(x[1] >> j), gathered(x[0] >> j));
  }
}
