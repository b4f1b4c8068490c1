/* Moves one block of a sponge between a buffer and `count` little-endian words.
 *
 * `size` is the number of bytes left in the buffer, and may exceed a block. With a constant
 * `count`, the words stay in registers; only a short or misaligned block goes through the stack. */
#ifndef KERNELS_BLOCKS_H
#define KERNELS_BLOCKS_H

#include "words.h"

enum { MAX_BLOCK_WORDS = 12 };

typedef enum { ENCRYPT, DECRYPT } direction;

ALWAYS_INLINE size_t block_bytes(size_t size, size_t count) {
  return size < 4 * count ? size : 4 * count;
}

ALWAYS_INLINE void copy_words(aliased_word *to, const aliased_word *from, size_t count) {
  for (size_t i = 0; i < count; i++) to[i] = from[i];
}

/* How many of `size` bytes can move as whole words, given the OR of the addresses involved. */
ALWAYS_INLINE size_t wordwise_bytes(uintptr_t addresses, size_t size) {
  return is_aligned(addresses) ? size & ~(size_t)3 : 0;
}

ALWAYS_INLINE void copy_bytes(uint8_t *to, const uint8_t *from, size_t size) {
  const size_t wordwise = wordwise_bytes((uintptr_t)to | (uintptr_t)from, size);
  size_t i = 0;
  ROLLED
  for (; i != wordwise; i += 4) *(aliased_word *)(to + i) = *(const aliased_word *)(from + i);
  ROLLED
  for (; i != size; i++) to[i] = from[i];
}

/* Zeros, with the padding byte after `used` bytes. After a whole block it falls in a spare word. */
ALWAYS_INLINE void start_padded(uint32_t staged[MAX_BLOCK_WORDS + 1], size_t count, size_t used,
                                uint8_t padding) {
  for (size_t i = 0; i < count; i++) staged[i] = 0;
  ((uint8_t *)staged)[used] = padding;
}

/* A short block is followed by the padding byte and zeros. */
ALWAYS_INLINE void read_block(uint32_t *words, size_t count, const uint8_t *in, size_t size,
                              uint8_t padding) {
  if (size >= 4 * count && is_aligned(in)) {
    copy_words(words, (const aliased_word *)in, count);
    return;
  }
  const size_t used = block_bytes(size, count);
  uint32_t staged[MAX_BLOCK_WORDS + 1];
  start_padded(staged, count, used, padding);
  copy_bytes((uint8_t *)staged, in, used);
  copy_words(words, staged, count);
}

ALWAYS_INLINE void write_block(uint8_t *out, size_t size, const uint32_t *words, size_t count) {
  if (size >= 4 * count && is_aligned(out)) {
    copy_words((aliased_word *)out, words, count);
    return;
  }
  uint32_t staged[MAX_BLOCK_WORDS];
  copy_words(staged, words, count);
  copy_bytes(out, (const uint8_t *)staged, block_bytes(size, count));
}

/* Writes `in` XOR `stream` to `out`, which may be `in`, and gives the plaintext, padded as by
 * read_block. */
ALWAYS_INLINE void crypt_block(direction way, uint32_t *plain, const uint32_t *stream, size_t count,
                               uint8_t *out, const uint8_t *in, size_t size, uint8_t padding) {
  const uintptr_t addresses = (uintptr_t)out | (uintptr_t)in;
  if (size >= 4 * count && is_aligned(addresses)) {
    /* All loads come first, so that none is used in the next cycle. */
    copy_words(plain, (const aliased_word *)in, count);
    for (size_t i = 0; i < count; i++) {
      const uint32_t result = plain[i] ^ stream[i];
      ((aliased_word *)out)[i] = result;
      if (way == DECRYPT) plain[i] = result;
    }
    return;
  }
  const size_t used = block_bytes(size, count), wordwise = wordwise_bytes(addresses, used);
  uint32_t staged[MAX_BLOCK_WORDS + 1], staged_stream[MAX_BLOCK_WORDS];
  copy_words(staged_stream, stream, count);
  start_padded(staged, count, used, padding);
  size_t i = 0;
  ROLLED
  for (; i != wordwise; i += 4) {
    const uint32_t given = *(const aliased_word *)(in + i);
    const uint32_t result = given ^ *(const aliased_word *)((const uint8_t *)staged_stream + i);
    *(aliased_word *)(out + i) = result;
    *(aliased_word *)((uint8_t *)staged + i) = way == DECRYPT ? result : given;
  }
  ROLLED
  for (; i != used; i++) {
    const uint8_t given = in[i], result = given ^ ((const uint8_t *)staged_stream)[i];
    out[i] = result;
    ((uint8_t *)staged)[i] = way == DECRYPT ? result : given;
  }
  copy_words(plain, staged, count);
}

#endif
