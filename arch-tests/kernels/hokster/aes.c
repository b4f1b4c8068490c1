/* AES-128 with asb and amc, and its key schedule on the fly. A word is a column, top row lowest. */
#include "../comet/cipher.h"
#include "operations.h"

static const uint8_t ROUND_CONSTANTS[10] = {0x01, 0x02, 0x04, 0x08, 0x10, 0x20, 0x40, 0x80, 0x1b, 0x36};

void comet_cipher(uint32_t block[4], const uint32_t key[4]) {
  uint32_t s[4], k[4];
  for (int c = 0; c < 4; c++) {
    k[c] = key[c];
    s[c] = block[c] ^ k[c];
  }
  for (int round = 0; round < 10; round++) {
    const uint32_t k0 = isecheck_asb(k[3] >> 8), k1 = isecheck_asb(k[3] >> 16);
    const uint32_t k2 = isecheck_asb(k[3] >> 24), k3 = isecheck_asb(k[3]);
    k[0] ^= joined(k3, k2, k1, k0) ^ ROUND_CONSTANTS[round];
    for (int c = 1; c < 4; c++) k[c] ^= k[c - 1];

    uint32_t next[4];
    for (int c = 0; c < 4; c++) {
      const uint32_t b0 = isecheck_asb(s[c]), b1 = isecheck_asb(s[(c + 1) % 4] >> 8);
      const uint32_t b2 = isecheck_asb(s[(c + 2) % 4] >> 16), b3 = isecheck_asb(s[(c + 3) % 4] >> 24);
      next[c] = round < 9 ? hokster_mix_column(b0, b1, b2, b3) : joined(b3, b2, b1, b0);
    }
    for (int c = 0; c < 4; c++) s[c] = next[c] ^ k[c];
  }
  for (int c = 0; c < 4; c++) block[c] = s[c];
}
