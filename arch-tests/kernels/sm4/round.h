/* What a round of SM4 adds to a word: by Zksed, by tables, or with the S-box in Zbkx's crossbar. */
#ifndef KERNELS_SM4_ROUND_H
#define KERNELS_SM4_ROUND_H

#include "../common/shuffle.h"

#if defined USE_ZKSED || defined USE_ZBKX
#include "isecheck_ise.h"
#endif

#ifdef USE_ZKSED

/* The instructions take words in the order of memory, so only constants are reversed. */
#define from_memory(x)   (x)
#define from_standard(x) __builtin_bswap32(x)

#define EACH_BYTE(instruction, to, x) \
  instruction(instruction(instruction(instruction((int32_t)to, x, 0), x, 1), x, 2), x, 3)

ALWAYS_INLINE uint32_t add_round(uint32_t to, int32_t x) { return EACH_BYTE(isecheck_sm4ed, to, x); }
ALWAYS_INLINE uint32_t add_key_round(uint32_t to, int32_t x) { return EACH_BYTE(isecheck_sm4ks, to, x); }

#else

#include "sbox.h"

#define from_memory(x)   reverse_bytes(x)
#define from_standard(x) (x)

#define BYTE(s) s,
static const union {
  uint8_t bytes[256];
  unsigned long registers[256 / sizeof(long)];
} SBOX = {{SM4_SBOX(BYTE)}};

#ifdef USE_ZBKX

/* Every part of the table is read, and gives zero for the bytes that index another. */
static __attribute__((noinline)) uint32_t substitute(uint32_t x) {
  unsigned long found = 0, part = 0;
  ROLLED
  for (size_t i = 0; i < 256 / sizeof(long); i += 4) {
    UNROLLED
    for (size_t k = 0; k < 4; k++, part += 0x01010101 * sizeof(long)) {
      found |= isecheck_xperm8(SBOX.registers[i + k], x ^ part);
    }
  }
  return (uint32_t)found;
}

ALWAYS_INLINE uint32_t add_round(uint32_t to, uint32_t x) {
  const uint32_t b = substitute(x), pair = b ^ rotate_left(b, 8);
  return to ^ rotate_left(pair, 24) ^ rotate_left(pair ^ rotate_left(b, 16), 2);
}

#else

ALWAYS_INLINE uint32_t substitute(uint32_t x) {
  uint32_t found = 0;
  UNROLLED
  for (int low = 0; low < 32; low += 8) found |= (uint32_t)SBOX.bytes[x >> low & 0xff] << low;
  return found;
}

/* The linear map of a substituted low byte. It commutes with rotations, so one table serves. */
#define MIXED(s) s ^ s << 2 ^ s << 10 ^ s << 18 ^ (uint32_t)s << 24,
static const uint32_t TABLE[256] = {SM4_SBOX(MIXED)};

ALWAYS_INLINE uint32_t add_round(uint32_t to, uint32_t x) {
  UNROLLED
  for (int low = 0; low < 32; low += 8) to ^= rotate_left(TABLE[x >> low & 0xff], low);
  return to;
}

#endif

ALWAYS_INLINE uint32_t add_key_round(uint32_t to, uint32_t x) {
  const uint32_t b = substitute(x);
  return to ^ b ^ rotate_left(b, 13) ^ rotate_left(b, 23);
}

#endif
#endif
