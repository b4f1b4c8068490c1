/* crypto_hash and the kernel on bytes, for SHA-2 and SM3: eight big-endian words of state, and
 * blocks of sixteen. The including file defines `word`, INITIAL, COMPRESS and COMPRESS_BYTES. */
#ifndef KERNELS_MERKLE_DAMGARD_H
#define KERNELS_MERKLE_DAMGARD_H

#include "blocks.h"
#include "crypto_api.h"
#include "isecheck_measure.h"
#include "shuffle.h"

/* WORD is the 32-bit pieces of one. */
enum { WORD = sizeof(word) / 4, STATE = 8 * WORD, BLOCK = 16 * WORD, BLOCK_BYTES = 4 * BLOCK };

void COMPRESS(word state[8], const aliased_word block[BLOCK]);

ALWAYS_INLINE word big_endian(const aliased_word *words, int index) {
  if (WORD == 1) return reverse_bytes(words[index]);
#if __riscv_xlen == 64 && defined __riscv_zbkb && defined __clang__
  return (word)__builtin_bswap64(load_pair(words + 2 * index));
#else
  return (word)((uint64_t)reverse_bytes(words[2 * index]) << 32 | reverse_bytes(words[2 * index + 1]));
#endif
}

static void store_state(uint8_t *out, const word state[8]) {
  uint32_t pieces[STATE];
  UNROLLED
  for (int i = 0; i < STATE; i++) {
    pieces[i] = reverse_bytes((uint32_t)(state[i / WORD] >> 32 * (WORD - 1 - i % WORD)));
  }
  store_words(out, pieces, STATE);
}

int crypto_hash(unsigned char *out, const unsigned char *in, unsigned long long inlen) {
  word state[8];
  uint32_t block[BLOCK];
  size_t left = (size_t)inlen;
  UNROLLED
  for (int i = 0; i < 8; i++) state[i] = INITIAL[i];
  for (; left >= BLOCK_BYTES; left -= BLOCK_BYTES, in += BLOCK_BYTES) {
    if (!is_aligned(in)) load_words(block, in, BLOCK);
    COMPRESS(state, is_aligned(in) ? (const aliased_word *)in : block);
  }
  UNROLLED
  for (int i = 0; i < BLOCK; i++) block[i] = 0;
  copy_bytes((uint8_t *)block, in, left);
  ((uint8_t *)block)[left] = 0x80;
  if (left >= BLOCK_BYTES - 2 * sizeof(word)) {
    COMPRESS(state, block);
    UNROLLED
    for (int i = 0; i < BLOCK; i++) block[i] = 0;
  }
  block[BLOCK - 2] = reverse_bytes((uint32_t)(inlen >> 29));
  block[BLOCK - 1] = reverse_bytes((uint32_t)(inlen << 3));
  COMPRESS(state, block);
  store_state(out, state);
  return 0;
}

void COMPRESS_BYTES(uint8_t *out, const uint8_t *in) {
  word state[8];
  uint32_t pieces[STATE + BLOCK];
  load_words(pieces, in, STATE + BLOCK);
  for (int i = 0; i < 8; i++) state[i] = big_endian(pieces, i);
  ISECHECK_MEASURE(COMPRESS, state, pieces + STATE);
  store_state(out, state);
}

#endif
