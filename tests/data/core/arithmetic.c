/* Puts what each helper of arch-tests/library/arithmetic.c makes of each pair of numbers in the input. */
#include "isecheck.h"

uint64_t __udivdi3(uint64_t, uint64_t), __umoddi3(uint64_t, uint64_t), __bswapdi2(uint64_t);
int64_t __divdi3(int64_t, int64_t), __moddi3(int64_t, int64_t), __ashrdi3(int64_t, int);
uint64_t __ashldi3(uint64_t, int), __lshrdi3(uint64_t, int);
int __popcountdi2(uint64_t), __clzdi2(uint64_t), __ctzdi2(uint64_t);

int main(void) {
  const uint64_t *numbers = (const void *)isecheck_input;
  for (size_t i = 0; i < isecheck_input_size / 8; i += 2) {
    const uint64_t a = numbers[i], b = numbers[i + 1];
    const uint64_t results[] = {
        __udivdi3(a, b),      __umoddi3(a, b),      __divdi3(a, b),       __moddi3(a, b),
        __ashldi3(a, b % 64), __lshrdi3(a, b % 64), __ashrdi3(a, b % 64), __bswapdi2(b),
        __popcountdi2(b),     __clzdi2(b),          __ctzdi2(b),
    };
    isecheck_put_bytes(results, sizeof results);
  }
  return 0;
}
