/* The equivalent inverse cipher of AES-128 with Zknd, unrolled, and its kernels on bytes. */
#include "../common/words.h"
#include "aes128.h"
#include "isecheck_ise.h"
#include "isecheck_measure.h"

#if __riscv_xlen == 64

ALWAYS_INLINE void unmix_key(uint32_t key[AES_WORDS]) {
  for (int i = 0; i < 2; i++) ((aes_half *)key)[i] = isecheck_aes64im(((aes_half *)key)[i]);
}

void aes128_decrypt(uint32_t block[AES_WORDS], const uint32_t round_keys[AES_ROUND_KEY_WORDS]) {
  const aes_half *keys = (const aes_half *)round_keys;
  uint64_t low = load_pair(block) ^ keys[20], high = load_pair(block + 2) ^ keys[21];
  UNROLLED
  for (int round = 9; round > 0; round--) {
    const uint64_t next_low = isecheck_aes64dsm(low, high) ^ keys[2 * round];
    high = isecheck_aes64dsm(high, low) ^ keys[2 * round + 1];
    low = next_low;
  }
  store_pair(block, isecheck_aes64ds(low, high) ^ keys[0]);
  store_pair(block + 2, isecheck_aes64ds(high, low) ^ keys[1]);
}

#else

/* Adds row i of xi to a column. */
#define EACH_ROW(instruction, to, x0, x1, x2, x3) \
  instruction(instruction(instruction(instruction(to, x0, 0), x1, 1), x2, 2), x3, 3)

/* RV32 has InvMixColumns only behind the inverse S-box, which Zkne's S-box cancels. */
ALWAYS_INLINE void unmix_key(uint32_t key[AES_WORDS]) {
  for (int c = 0; c < AES_WORDS; c++) {
    const uint32_t x = EACH_ROW(isecheck_aes32esi, 0, key[c], key[c], key[c], key[c]);
    key[c] = EACH_ROW(isecheck_aes32dsmi, 0, x, x, x, x);
  }
}

void aes128_decrypt(uint32_t block[AES_WORDS], const uint32_t round_keys[AES_ROUND_KEY_WORDS]) {
  uint32_t s[AES_WORDS];
  UNROLLED
  for (int c = 0; c < AES_WORDS; c++) s[c] = block[c] ^ round_keys[10 * AES_WORDS + c];
  UNROLLED
  for (int round = 9; round >= 0; round--) {
    const uint32_t x[AES_WORDS] = {s[0], s[1], s[2], s[3]}, *key = round_keys + AES_WORDS * round;
    UNROLLED
    for (int c = 0; c < AES_WORDS; c++) {
      const uint32_t x1 = x[(c + 3) % 4], x2 = x[(c + 2) % 4], x3 = x[(c + 1) % 4];
      s[c] = round ? EACH_ROW(isecheck_aes32dsmi, key[c], x[c], x1, x2, x3)
                   : EACH_ROW(isecheck_aes32dsi, key[c], x[c], x1, x2, x3);
    }
  }
  UNROLLED
  for (int c = 0; c < AES_WORDS; c++) block[c] = s[c];
}

#endif

void aes128_expand_decryption_key(uint32_t round_keys[AES_ROUND_KEY_WORDS]) {
  aes128_expand_key(round_keys);
  for (int round = 1; round < 10; round++) unmix_key(round_keys + AES_WORDS * round);
}

void aes128_decrypt_bytes(uint8_t *out, const uint8_t *in) {
  uint32_t block[AES_WORDS], round_keys[AES_ROUND_KEY_WORDS] ROUND_KEYS_ALIGNED;
  load_words(block, in, AES_WORDS);
  load_words(round_keys, in + 4 * AES_WORDS, AES_WORDS);
  aes128_expand_decryption_key(round_keys);
  ISECHECK_MEASURE(aes128_decrypt, block, round_keys);
  store_words(out, block, AES_WORDS);
}

void aes128_decryption_schedule_bytes(uint8_t *out, const uint8_t *in) {
  uint32_t block[AES_WORDS], round_keys[AES_ROUND_KEY_WORDS] ROUND_KEYS_ALIGNED;
  load_words(round_keys, in + 4 * AES_WORDS, AES_WORDS);
  ISECHECK_MEASURE(aes128_expand_decryption_key, round_keys);
  load_words(block, in, AES_WORDS);
  aes128_decrypt(block, round_keys);
  store_words(out, block, AES_WORDS);
}
