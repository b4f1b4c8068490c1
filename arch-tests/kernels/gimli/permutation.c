/* Gimli in C. After eight rounds the swaps have cancelled, so a loop of that length moves nothing. */
#include "../common/rotate.h"
#include "state.h"

/* Word j of row X is in s[j ^ swapped]. */
ALWAYS_INLINE void one_round(uint32_t s[STATE_WORDS], int swapped) {
  UNROLLED
  for (int j = 0; j < 4; j++) {
    const uint32_t x = rotate_left(s[j ^ swapped], 24), y = rotate_left(s[4 + j], 9), z = s[8 + j];
    s[j ^ swapped] = z ^ y ^ (x & y) << 3;
    s[4 + j] = y ^ x ^ (x | z) << 1;
    s[8 + j] = x ^ z << 1 ^ (y & z) << 2;
  }
}

ALWAYS_INLINE void four_rounds(uint32_t s[STATE_WORDS], int swapped, uint32_t constant) {
  one_round(s, swapped);
  s[swapped ^ 1] ^= constant;
  one_round(s, swapped ^ 1);
  one_round(s, swapped ^ 1);
  one_round(s, swapped ^ 3);
}

void gimli(uint32_t state[STATE_WORDS]) {
  uint32_t s[STATE_WORDS];
  UNROLLED
  for (int i = 0; i < STATE_WORDS; i++) s[i] = state[i];
  ROLLED
  for (uint32_t constant = 0x9e377900 + 24; constant != 0x9e377900; constant -= 8) {
    four_rounds(s, 0, constant);
    four_rounds(s, 3, constant - 4);
  }
  UNROLLED
  for (int i = 0; i < STATE_WORDS; i++) state[i] = s[i];
}
