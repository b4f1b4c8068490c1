/* Ascon-p in C, six rounds to a turn of the loop, with the S-box of plain.S. The lanes are
 * interleaved if the compiler has Zbkb. */
#include "state.h"

#ifdef INTERLEAVED

/* The even and the odd bits of a round's constant. */
static const lane CONSTANTS[12] = {{12, 12}, {9, 12}, {12, 9}, {9, 9}, {6, 12}, {3, 12},
                                   {6, 9},   {3, 9},  {12, 6}, {9, 6}, {12, 3}, {9, 3}};

ALWAYS_INLINE lane round_constant(int round) { return CONSTANTS[round]; }

ALWAYS_INLINE lane rotated(lane x, unsigned amount) {
  if (amount % 2) x = (lane){x.hi, x.lo};
  return (lane){rotate_right(x.lo, amount / 2), rotate_right(x.hi, (amount + 1) / 2)};
}

#else

ALWAYS_INLINE lane round_constant(int round) { return (lane){0xf0 - 0x0f * round, 0}; }

ALWAYS_INLINE lane rotated(lane x, unsigned amount) {
  if (amount > 32) x = (lane){x.hi, x.lo};
  amount %= 32;
  return (lane){x.lo >> amount | x.hi << (32 - amount), x.hi >> amount | x.lo << (32 - amount)};
}

#endif

ALWAYS_INLINE void substitute(uint32_t *x0, uint32_t *x1, uint32_t *x2, uint32_t *x3, uint32_t *x4) {
  const uint32_t a = *x1 ^ *x2, b = *x0 ^ *x4, c = *x3 ^ *x4;
  const uint32_t y1 = b ^ (a | (*x1 ^ *x3));
  *x2 = a ^ (*x3 | ~*x4);
  *x3 = a ^ (*x0 | c);
  *x0 = c ^ (*x1 | (a ^ b));
  *x4 = c ^ (*x1 & ~b);
  *x1 = y1;
}

ALWAYS_INLINE lane diffuse(lane x, unsigned first, unsigned second) {
  const lane a = rotated(x, first), b = rotated(x, second);
  return (lane){x.lo ^ a.lo ^ b.lo, x.hi ^ a.hi ^ b.hi};
}

void ascon_permute(ascon_state *s, int rounds) {
  lane x0 = s->x[0], x1 = s->x[1], x2 = s->x[2], x3 = s->x[3], x4 = s->x[4];
  ROLLED
  for (int first = 12 - rounds; first != 12; first += 6) {
    UNROLLED
    for (int i = 0; i < 6; i++) {
      xor_lane(&x2, round_constant(first + i));
      substitute(&x0.lo, &x1.lo, &x2.lo, &x3.lo, &x4.lo);
      substitute(&x0.hi, &x1.hi, &x2.hi, &x3.hi, &x4.hi);
      x0 = diffuse(x0, 19, 28);
      x1 = diffuse(x1, 61, 39);
      x2 = diffuse(x2, 1, 6);
      x3 = diffuse(x3, 10, 17);
      x4 = diffuse(x4, 7, 41);
    }
  }
  s->x[0] = x0; s->x[1] = x1; s->x[2] = x2; s->x[3] = x3; s->x[4] = x4;
}

void ascon_p6(ascon_state *s) { ascon_permute(s, 6); }
