/* Little-endian words in buffers of any alignment. Rocket traps on a misaligned access.
 * Only addresses and lengths, which are public, decide a branch here. */
#ifndef KERNELS_WORDS_H
#define KERNELS_WORDS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "loops.h"

#define ALWAYS_INLINE static inline __attribute__((always_inline, unused))

typedef uint32_t __attribute__((may_alias)) aliased_word;

/* A macro, because the compiler drops the hint at a function's return. */
#define is_aligned(p) __builtin_expect((uintptr_t)(p) % 4 == 0, 1)

ALWAYS_INLINE uint32_t load_word(const uint8_t *p) {
  if (is_aligned(p)) return *(const aliased_word *)p;
  /* Without volatile, the compiler merges the two paths into the slow one. */
  const volatile uint8_t *bytes = p;
  return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

ALWAYS_INLINE void store_word(uint8_t *p, uint32_t word) {
  if (is_aligned(p)) {
    *(aliased_word *)p = word;
  } else {
    volatile uint8_t *bytes = p;
    for (int i = 0; i < 4; i++) bytes[i] = (uint8_t)(word >> 8 * i);
  }
}

/* These two test the alignment once for all `count` words, and unroll if that is a constant. */
ALWAYS_INLINE void load_words(uint32_t *words, const uint8_t *p, size_t count) {
  if (is_aligned(p)) {
    for (size_t i = 0; i < count; i++) words[i] = ((const aliased_word *)p)[i];
  } else {
    ROLLED
    for (size_t i = 0; i < 4 * count; i++) ((volatile uint8_t *)words)[i] = p[i];
  }
}

ALWAYS_INLINE void store_words(uint8_t *p, const uint32_t *words, size_t count) {
  if (is_aligned(p)) {
    for (size_t i = 0; i < count; i++) ((aliased_word *)p)[i] = words[i];
  } else {
    ROLLED
    for (size_t i = 0; i < 4 * count; i++) ((volatile uint8_t *)p)[i] = ((const uint8_t *)words)[i];
  }
}

/* 64 bits at an address that need only be a multiple of four. */
ALWAYS_INLINE uint64_t load_pair(const aliased_word *p) { return p[0] | (uint64_t)p[1] << 32; }

ALWAYS_INLINE void store_pair(aliased_word *p, uint64_t pair) {
  p[0] = (uint32_t)pair;
  p[1] = (uint32_t)(pair >> 32);
}

/* The low 0 to 4 bytes of a word; the others load as zero. */
ALWAYS_INLINE uint32_t load_partial(const uint8_t *p, size_t size) {
  uint32_t word = 0;
  while (size--) word = word << 8 | p[size];
  return word;
}

ALWAYS_INLINE void store_partial(uint8_t *p, uint32_t word, size_t size) {
  for (size_t i = 0; i < size; i++, word >>= 8) p[i] = (uint8_t)word;
}

#endif
