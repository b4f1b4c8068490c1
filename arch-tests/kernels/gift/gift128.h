/* GIFT-128 as its four implementations offer it. A block is the slices S0 to S3. */
#ifndef GIFT128_H
#define GIFT128_H

#include "../common/words.h"

ALWAYS_INLINE void load_big_endian(uint32_t words[4], const uint8_t *bytes) {
  uint32_t raw[4];
  load_words(raw, bytes, 4);
  for (int i = 0; i < 4; i++) words[i] = __builtin_bswap32(raw[i]);
}

ALWAYS_INLINE void store_big_endian(uint8_t *bytes, const uint32_t words[4]) {
  uint32_t raw[4];
  for (int i = 0; i < 4; i++) raw[i] = __builtin_bswap32(words[i]);
  store_words(bytes, raw, 4);
}

#ifdef FIXSLICED

/* For each round, the word for S1 and then the word for S2. */
typedef struct {
  uint32_t words[80];
} gift128_key;

void gift128_schedule(gift128_key *key, const uint32_t words[4]);

ALWAYS_INLINE void gift128_set_key(gift128_key *key, const uint8_t *bytes) {
  uint32_t words[4];
  load_big_endian(words, bytes);
  gift128_schedule(key, words);
}

#else

/* A round key takes one instruction to derive and would take two to load, so none is stored. */
typedef struct {
  uint32_t words[4];
} gift128_key;

ALWAYS_INLINE void gift128_set_key(gift128_key *key, const uint8_t *bytes) {
  load_big_endian(key->words, bytes);
}

#endif

void gift128_encrypt(uint32_t block[4], const gift128_key *key);

#endif
