/* AES-128 in C, with the T-tables of aes_tables.S. */
#include "../common/rotate.h"
#include "aes128.h"

extern const uint8_t aes_tables[4 * 1024];

/* The address of the entry of table 2 for byte `row` of a column. From there, the offset of a load
 * reaches all four tables. */
ALWAYS_INLINE const uint8_t *entry(const uint8_t *middle, uint32_t column, int row) {
  return middle + ((row ? column >> (8 * row - 2) : column << 2) & 0xff << 2);
}

/* Hides the address, or the compilers would keep one for each table. */
ALWAYS_INLINE const uint8_t *middle_of_tables(void) {
  const uint8_t *middle = aes_tables + 2048;
  __asm__("" : "+r"(middle));
  return middle;
}

/* Byte 0 of an entry of table 2 is the plain S-box. */
ALWAYS_INLINE void one_round(uint32_t s[AES_WORDS], const uint32_t *key, const uint8_t *middle,
                             bool is_last) {
  const uint32_t old[AES_WORDS] = {s[0], s[1], s[2], s[3]};
  UNROLLED
  for (int c = 0; c < 4; c++) {
    s[c] = key[c];
    UNROLLED
    for (int row = 0; row < 4; row++) {
      const uint8_t *at = entry(middle, old[(c + row) % 4], row);
      s[c] ^= is_last ? (uint32_t)*at << 8 * row : *(const aliased_word *)(at + 1024 * (row - 2));
    }
  }
}

void aes128_encrypt(uint32_t out[AES_WORDS], const uint32_t in[AES_WORDS],
                    const uint32_t round_keys[AES_ROUND_KEY_WORDS]) {
  const uint8_t *middle = middle_of_tables();
  uint32_t s[AES_WORDS];
  UNROLLED
  for (int c = 0; c < 4; c++) s[c] = in[c] ^ round_keys[c];
  UNROLLED
  for (int round = 1; round <= 10; round++) one_round(s, round_keys + 4 * round, middle, round == 10);
  UNROLLED
  for (int c = 0; c < 4; c++) out[c] = s[c];
}

void aes128_expand_key(uint32_t round_keys[AES_ROUND_KEY_WORDS]) {
  const uint8_t *middle = middle_of_tables();
  uint32_t w[AES_WORDS] = {round_keys[0], round_keys[1], round_keys[2], round_keys[3]};
  UNROLLED
  for (int round = 1; round <= 10; round++) {
    w[0] ^= round <= 8 ? 1 << (round - 1) : 0x1b << (round - 9);
    UNROLLED
    for (int row = 0; row < 4; row++) w[0] ^= (uint32_t)*entry(middle, w[3], (row + 1) % 4) << 8 * row;
    UNROLLED
    for (int c = 0; c < 4; c++) {
      if (c) w[c] ^= w[c - 1];
      round_keys[4 * round + c] = w[c];
    }
  }
}
