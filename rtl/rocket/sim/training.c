/* Runs while the simulator is being built, to show the C++ compiler which of Rocket's logic is
 * busy in cryptographic code: arithmetic, loads and stores that hit, short loops and calls. */
#include <string.h>

#include "isecheck.h"

enum { WORDS = 16, ROUNDS = 400 };

static uint32_t state[WORDS];
static uint8_t bytes[4 * WORDS + 1];

__attribute__((noinline)) static void stir(uint32_t constant) {
#pragma clang loop unroll(full)
  for (int i = 0; i < WORDS; i++) {
    const uint32_t a = state[i] + constant, b = state[(i + 5) % WORDS], c = state[(i + 11) % WORDS];
    state[i] = (a >> 7 | a << 25) ^ (b & ~c) ^ (c << 3) ^ (a < b);
  }
}

int main(void) {
  for (uint32_t round = 0; round < ROUNDS; round++) {
    stir(round * state[0]);
    if (round % 8 == 0) memcpy(bytes + 1, state, sizeof state);
    if (round % 32 == 0) isecheck_put_bytes(bytes, sizeof bytes);
  }
  return 0;
}
