/* SM4, unrolled, with its kernels on bytes. */
#include "isecheck_measure.h"
#include "round.h"

enum { WORDS = 4, ROUNDS = 32 };

/* The bytes of all the constants count in steps of seven. */
ALWAYS_INLINE uint32_t key_constant(unsigned round) {
  const uint32_t first = 28 * round;
  return first << 24 | (first + 7) % 256 << 16 | (first + 14) % 256 << 8 | (first + 21) % 256;
}

void sm4_expand_key(uint32_t round_keys[ROUNDS], const uint32_t key[WORDS]) {
  const uint32_t family[WORDS] = {0xa3b1bac6, 0x56aa3350, 0x677d9197, 0xb27022dc};
  uint32_t k[WORDS];
  UNROLLED
  for (int i = 0; i < WORDS; i++) k[i] = from_memory(key[i]) ^ from_standard(family[i]);
  UNROLLED
  for (unsigned r = 0; r < ROUNDS; r++) {
    const uint32_t others = k[(r + 1) % 4] ^ k[(r + 2) % 4] ^ k[(r + 3) % 4];
    round_keys[r] = k[r % 4] = add_key_round(k[r % 4], others ^ from_standard(key_constant(r)));
  }
}

/* With the round keys in the opposite order, it decrypts. */
void sm4_crypt(uint32_t out[WORDS], const uint32_t in[WORDS], const uint32_t round_keys[ROUNDS]) {
  uint32_t x[WORDS];
  UNROLLED
  for (int i = 0; i < WORDS; i++) x[i] = from_memory(in[i]);
  UNROLLED
  for (unsigned r = 0; r < ROUNDS; r += 2) {
    const uint32_t idle = x[(r + 2) % 4] ^ x[(r + 3) % 4];
    x[r % 4] = add_round(x[r % 4], idle ^ round_keys[r] ^ x[r % 4 + 1]);
    x[r % 4 + 1] = add_round(x[r % 4 + 1], idle ^ round_keys[r + 1] ^ x[r % 4]);
  }
  UNROLLED
  for (int i = 0; i < WORDS; i++) out[i] = from_memory(x[WORDS - 1 - i]);
}

void sm4_encrypt_bytes(uint8_t *out, const uint8_t *in) {
  uint32_t words[2 * WORDS], round_keys[ROUNDS];
  load_words(words, in, 2 * WORDS);
  sm4_expand_key(round_keys, words + WORDS);
  ISECHECK_MEASURE(sm4_crypt, words, words, round_keys);
  store_words(out, words, WORDS);
}

void sm4_decrypt_bytes(uint8_t *out, const uint8_t *in) {
  uint32_t words[2 * WORDS], round_keys[ROUNDS], reversed[ROUNDS];
  load_words(words, in, 2 * WORDS);
  sm4_expand_key(round_keys, words + WORDS);
  for (int r = 0; r < ROUNDS; r++) reversed[r] = round_keys[ROUNDS - 1 - r];
  ISECHECK_MEASURE(sm4_crypt, words, words, reversed);
  store_words(out, words, WORDS);
}

void sm4_key_schedule_bytes(uint8_t *out, const uint8_t *in) {
  uint32_t words[2 * WORDS], round_keys[ROUNDS];
  load_words(words, in, 2 * WORDS);
  ISECHECK_MEASURE(sm4_expand_key, round_keys, words + WORDS);
  sm4_crypt(words, words, round_keys);
  store_words(out, words, WORDS);
}
