/* The multiples of GHASH's key that ghash_comb.S looks up. */
#include "ghash.h"

_Static_assert(offsetof(ghash, multiples) == 16, "ghash_comb.S expects the tables here");

ALWAYS_INLINE polynomial times_x(polynomial p) {
  const uint32_t overflow = (uint32_t)((int32_t)p.word[3] >> 31) & 0x87;
  for (int i = 3; i > 0; i--) p.word[i] = p.word[i] << 1 | p.word[i - 1] >> 31;
  p.word[0] = p.word[0] << 1 ^ overflow;
  return p;
}

ALWAYS_INLINE void add(uint32_t *to, const polynomial *p) {
  for (int i = 0; i < 4; i++) to[i] ^= p->word[i];
}

void ghash_start(ghash *g, const uint32_t key[4]) {
  polynomial power;
  for (int i = 0; i < 4; i++) power.word[i] = reflect(key[i]);
  g->sum = (polynomial){{0}};
  ROLLED
  for (int nibble = 0; nibble < 2; nibble++) {
    polynomial powers[4], multiple = {{0}};
    for (int bit = 0; bit < 4; bit++, power = times_x(power)) powers[bit] = power;
    g->multiples[nibble][0] = multiple;
    /* In Gray-code order, each multiple is the one before it plus one power. */
    UNROLLED
    for (unsigned i = 1; i < 16; i++) {
      add(multiple.word, &powers[__builtin_ctz(i)]);
      g->multiples[nibble][i ^ i >> 1] = multiple;
    }
  }
}
