/* Moves bits within and between words, with or without Zbkb. */
#ifndef KERNELS_SHUFFLE_H
#define KERNELS_SHUFFLE_H

#ifdef __ASSEMBLER__

/* Exchanges the bits of `low` under the mask with those of `high` that are `distance` above them.
 * The two may be one register. */
.macro swap_bits high, low, mask, distance, temp
    srli    \temp, \high, \distance
    xor     \temp, \temp, \low
    and     \temp, \temp, \mask
    xor     \low, \low, \temp
    slli    \temp, \temp, \distance
    xor     \high, \high, \temp
.endm

#else

#include "rotate.h"

/* As the assembler macro. */
ALWAYS_INLINE void swap_bits(uint32_t *high, uint32_t *low, uint32_t mask, unsigned distance) {
  const uint32_t difference = (*high >> distance ^ *low) & mask;
  *low ^= difference;
  *high ^= difference << distance;
}

ALWAYS_INLINE uint32_t reverse_bytes(uint32_t x) {
#if defined __riscv_zbkb && defined __clang__
  x = __builtin_bswap32(x);
#elif defined __riscv_zbkb
  unsigned long whole;
  __asm__("rev8 %0, %1" : "=r"(whole) : "r"(x));
  x = whole >> (__riscv_xlen - 32);
#else
  x = (x & 0x00ff00ff) << 8 | (x >> 8 & 0x00ff00ff);
  /* Hides the pattern: the compilers' own reversals are longer than these eight instructions. */
  __asm__("" : "+r"(x));
  x = rotate_left(x, 16);
#endif
  return x;
}

#if __riscv_xlen == 32

/* Puts the even bits in the low half, and the odd bits in the high half. */
ALWAYS_INLINE uint32_t unzip(uint32_t x) {
#if defined __riscv_zbkb && defined __clang__
  x = __builtin_riscv_unzip_32(x);
#elif defined __riscv_zbkb
  __asm__("unzip %0, %1" : "=r"(x) : "r"(x));
#else
  swap_bits(&x, &x, 0x22222222, 1);
  swap_bits(&x, &x, 0x0c0c0c0c, 2);
  swap_bits(&x, &x, 0x00f000f0, 4);
  swap_bits(&x, &x, 0x0000ff00, 8);
#endif
  return x;
}

/* Undoes unzip. */
ALWAYS_INLINE uint32_t zip(uint32_t x) {
#if defined __riscv_zbkb && defined __clang__
  x = __builtin_riscv_zip_32(x);
#elif defined __riscv_zbkb
  __asm__("zip %0, %1" : "=r"(x) : "r"(x));
#else
  swap_bits(&x, &x, 0x0000ff00, 8);
  swap_bits(&x, &x, 0x00f000f0, 4);
  swap_bits(&x, &x, 0x0c0c0c0c, 2);
  swap_bits(&x, &x, 0x22222222, 1);
#endif
  return x;
}

#endif
#endif
#endif
