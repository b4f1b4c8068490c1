/* Keccak-f[1600] in C, in the manner of f1600.S. */
#include "f1600.h"

#include "steps.h"

/* Volatile keeps the state in memory. The compilers would spill more, trying to keep it in registers. */
ALWAYS_INLINE void one_round(volatile uint32_t *to, const volatile uint32_t *from,
                             uint32_t parity[2][5], const uint32_t constant[2]) {
  uint32_t effect[2][5], row[5];
  UNROLLED
  for (int x = 0; x < 5; x++) {
    effect[0][x] = parity[0][(x + 4) % 5] ^ rotate_left(parity[1][(x + 1) % 5], 1);
    effect[1][x] = parity[1][(x + 4) % 5] ^ parity[0][(x + 1) % 5];
  }
  UNROLLED
  for (int i = 0; i < 10; i++) {
    const int y = i / 2, half = i % 2;
    UNROLLED
    for (int x = 0; x < 5; x++) row[x] = from[2 * PI_SOURCE(x, y) + SOURCE_HALF(half, RHO[y][x])];
    UNROLLED
    for (int x = 0; x < 5; x++) {
      const uint32_t mixed = row[x] ^ effect[SOURCE_HALF(half, RHO[y][x])][PI_SOURCE(x, y) % 5];
      row[x] = rotate_left(mixed, HALF_ROTATION(half, RHO[y][x]));
    }
    UNROLLED
    for (int x = 0; x < 5; x++) {
      const uint32_t word = chi(row, x, y) ^ (x + y == 0 ? constant[half] : 0);
      to[2 * (5 * y + x) + half] = word;
      parity[half][x] = y == 0 ? word : parity[half][x] ^ word;
      /* Or they would put off the sums to the end of the round, and spill the words. */
      __asm__ volatile("" : "+r"(parity[half][x]));
    }
  }
}

void keccak_f1600(uint32_t state[F1600_WORDS]) {
  uint32_t other[F1600_WORDS], parity[2][5];
  complement_lanes(state, 2);
  UNROLLED
  for (int i = 0; i < 10; i++) {
    parity[i % 2][i / 2] = state[i] ^ state[10 + i] ^ state[20 + i] ^ state[30 + i] ^ state[40 + i];
  }
  const uint32_t *constants = keccak_f1600_constants;
  ROLLED
  for (; constants != keccak_f1600_constants + 2 * F1600_ROUNDS; constants += 4) {
    one_round(other, state, parity, constants);
    one_round(state, other, parity, constants + 2);
  }
  complement_lanes(state, 2);
}
