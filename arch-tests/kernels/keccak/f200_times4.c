/* Keccak-f[200] on four states at once. Their lanes are interleaved bit by bit, so that one rotation
 * of a word turns all four. */
#include "../common/shuffle.h"
#include "f200.h"

/* Each exchanges a bit of a word's number, of weight `apart`, with a bit of the places in a word. */
static const struct {
  unsigned apart, distance;
  uint32_t mask;
} EXCHANGES[5] = {
    {1, 1, 0x55555555}, {1, 4, 0x0f0f0f0f}, {1, 16, 0x0000ffff}, {2, 2, 0x33333333}, {2, 8, 0x00ff00ff},
};

/* Together they turn four lanes of four states into this order of lanes. */
static const unsigned LANE[4] = {0, 2, 1, 3};

ALWAYS_INLINE void exchange(uint32_t w[4], int number) {
  const unsigned apart = EXCHANGES[number].apart, distance = EXCHANGES[number].distance;
  swap_bits(&w[0], &w[apart], EXCHANGES[number].mask, distance);
  swap_bits(&w[3 - apart], &w[3], EXCHANGES[number].mask, distance);
}

void keccak_f200_times4(uint32_t states[4 * F200_WORDS]) {
  uint32_t lanes[4 * F200_WORDS], w[4];
  ROLLED
  for (int i = 0; i < F200_WORDS; i++) {
    UNROLLED
    for (int j = 0; j < 4; j++) w[j] = states[F200_WORDS * j + i];
    UNROLLED
    for (int number = 0; number < 5; number++) exchange(w, number);
    UNROLLED
    for (int j = 0; j < 4; j++) lanes[4 * i + LANE[j]] = w[j];
  }

  keccak_f200_interleaved(lanes);

  ROLLED
  for (int i = 0; i < F200_WORDS; i++) {
    UNROLLED
    for (int j = 0; j < 4; j++) w[j] = lanes[4 * i + LANE[j]];
    UNROLLED
    for (int number = 4; number >= 0; number--) exchange(w, number);
    UNROLLED
    for (int j = 0; j < 4; j++) states[F200_WORDS * j + i] = w[j];
  }
}
