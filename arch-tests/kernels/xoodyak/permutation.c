/* Xoodoo[12] in C, four rounds to a turn of the loop. Without Zbkb, it complements lanes as plain.S does. */
#include "../common/rotate.h"
#include "state.h"

static const uint32_t CONSTANTS[12] = {0x058, 0x038, 0x3c0, 0x0d0, 0x120, 0x014,
                                       0x060, 0x02c, 0x380, 0x0f0, 0x1a0, 0x012};

typedef struct {
  uint32_t a, b, c;
} column;

#ifdef __riscv_zbkb

#define PLANE_A_MASK 0u

ALWAYS_INLINE column chi(column s, bool odd_round) {
  (void)odd_round;
  s.a ^= ~s.b & s.c;
  s.b ^= ~s.c & s.a;
  s.c ^= ~s.a & s.b;
  return s;
}

#else

#define PLANE_A_MASK (~0u)

ALWAYS_INLINE column chi(column s, bool odd_round) {
  if (odd_round) {
    s.a ^= s.b & s.c;
    s.b ^= s.c | s.a;
    s.c ^= s.a & s.b;
  } else {
    s.c ^= s.a & s.b;
    s.b ^= s.c | s.a;
    s.a ^= s.b & s.c;
  }
  return s;
}

#endif

ALWAYS_INLINE void one_round(column s[4], uint32_t constant, bool odd_round) {
  column west[4];
  UNROLLED
  for (int x = 0; x < 4; x++) {
    const column left = s[(x + 3) % 4];
    const uint32_t parity = left.a ^ left.b ^ left.c;
    const uint32_t effect = rotate_left(parity, 5) ^ rotate_left(parity, 14);
    west[x].a = s[x].a ^ effect;
    west[(x + 1) % 4].b = s[x].b ^ effect;
    west[x].c = rotate_left(s[x].c ^ effect, 11);
  }
  west[0].a ^= constant;
  UNROLLED
  for (int x = 0; x < 4; x++) {
    const column mixed = chi(west[x], odd_round);
    s[x].a = mixed.a;
    s[x].b = rotate_left(mixed.b, 1);
    s[(x + 2) % 4].c = rotate_left(mixed.c, 8);
  }
}

void xoodoo12(uint32_t state[STATE_WORDS]) {
  column s[4];
  UNROLLED
  for (int x = 0; x < 4; x++) s[x] = (column){state[x] ^ PLANE_A_MASK, state[4 + x], state[8 + x]};
  ROLLED
  for (const uint32_t *constant = CONSTANTS; constant != CONSTANTS + 12; constant += 4) {
    UNROLLED
    for (int i = 0; i < 4; i++) one_round(s, constant[i], i % 2);
  }
  UNROLLED
  for (int x = 0; x < 4; x++) {
    state[x] = s[x].a ^ PLANE_A_MASK;
    state[4 + x] = s[x].b;
    state[8 + x] = s[x].c;
  }
}
