/* The arithmetic that gcc and Clang leave to their own libraries, which a freestanding program lacks.
 * Only division takes a time that depends on its operands. A program may bring its own of each. */
#include <stdint.h>

#define HELPER __attribute__((weak))

static uint32_t low(uint64_t x) { return (uint32_t)x; }
static uint32_t high(uint64_t x) { return (uint32_t)(x >> 32); }

static uint32_t swap_bytes(uint32_t x) { return x << 24 | (x & 0xff00) << 8 | (x >> 8 & 0xff00) | x >> 24; }

static int count_ones(uint32_t x) {
  x -= x >> 1 & 0x55555555;
  x = (x & 0x33333333) + (x >> 2 & 0x33333333);
  x = (x + (x >> 4)) & 0x0f0f0f0f;
  x += x >> 8;
  return (int)((x + (x >> 16)) & 0x3f);
}

static int count_ones64(uint64_t x) { return count_ones(low(x)) + count_ones(high(x)); }

static int leading_zeros64(uint64_t x) {
  for (int distance = 1; distance < 64; distance *= 2) x |= x >> distance;
  return 64 - count_ones64(x);
}

HELPER uint32_t __bswapsi2(uint32_t x) { return swap_bytes(x); }
HELPER uint64_t __bswapdi2(uint64_t x) { return (uint64_t)swap_bytes(low(x)) << 32 | swap_bytes(high(x)); }
HELPER int __popcountsi2(uint32_t x) { return count_ones(x); }
HELPER int __popcountdi2(uint64_t x) { return count_ones64(x); }
HELPER int __paritysi2(uint32_t x) { return count_ones(x) & 1; }
HELPER int __paritydi2(uint64_t x) { return count_ones(low(x) ^ high(x)) & 1; }
HELPER int __clzsi2(uint32_t x) { return leading_zeros64(x) - 32; }
HELPER int __clzdi2(uint64_t x) { return leading_zeros64(x); }
HELPER int __ctzsi2(uint32_t x) { return count_ones(~x & (x - 1)); }
HELPER int __ctzdi2(uint64_t x) { return count_ones64(~x & (x - 1)); }

#if __riscv_xlen != 64

/* Clang expands these shifts itself at -O2, which is how this file is built. */
HELPER uint64_t __ashldi3(uint64_t x, int distance) { return x << distance; }
HELPER uint64_t __lshrdi3(uint64_t x, int distance) { return x >> distance; }
HELPER int64_t __ashrdi3(int64_t x, int distance) { return x >> distance; }

static uint64_t divide(uint64_t dividend, uint64_t divisor, uint64_t *remainder) {
  /* Lengths are 64 bits wide in the NIST API, but they fit the core's own divider. */
  if (!high(dividend | divisor)) {
    *remainder = low(dividend) % low(divisor);
    return low(dividend) / low(divisor);
  }
  uint64_t rest = 0;
  for (int step = 0; step < 64; step++) {
    const uint64_t carried = rest >> 63;
    rest = rest << 1 | dividend >> 63;
    dividend <<= 1;
    if (carried || rest >= divisor) rest -= divisor, dividend |= 1;
  }
  *remainder = rest;
  return dividend;
}

static uint64_t negated_if(int negative, uint64_t x) { return negative ? 0 - x : x; }
static uint64_t magnitude(int64_t x) { return negated_if(x < 0, (uint64_t)x); }

HELPER uint64_t __udivdi3(uint64_t a, uint64_t b) {
  uint64_t remainder;
  return divide(a, b, &remainder);
}

HELPER uint64_t __umoddi3(uint64_t a, uint64_t b) {
  uint64_t remainder;
  divide(a, b, &remainder);
  return remainder;
}

HELPER int64_t __divdi3(int64_t a, int64_t b) {
  return (int64_t)negated_if((a < 0) != (b < 0), __udivdi3(magnitude(a), magnitude(b)));
}

HELPER int64_t __moddi3(int64_t a, int64_t b) {
  return (int64_t)negated_if(a < 0, __umoddi3(magnitude(a), magnitude(b)));
}

#endif
