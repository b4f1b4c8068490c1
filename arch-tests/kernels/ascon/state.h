/* The Ascon state as C sees it: five lanes in the form of registers.h.
 * ASCON_V12 selects the big-endian lanes of Ascon v1.2 and ISAP over those of SP 800-232. */
#ifndef ASCON_STATE_H
#define ASCON_STATE_H

#include "../common/pinned.h"
#include "../common/shuffle.h"
#include "registers.h"

/* Interleaving pays only where a rotation is one instruction. */
#if !defined USE_ISE && !defined PLAIN && defined __riscv_zbkb
#define INTERLEAVED
#endif

typedef struct {
  uint32_t lo, hi;
} lane;

typedef struct {
  lane x[5];
} ascon_state;

ALWAYS_INLINE lane lane_from_halves(uint32_t lo, uint32_t hi) {
#ifndef INTERLEAVED
  return (lane){lo, hi};
#else
  lo = unzip(lo);
  hi = unzip(hi);
  return (lane){(lo & 0xffff) | hi << 16, lo >> 16 | (hi & 0xffff0000)};
#endif
}

ALWAYS_INLINE lane lane_from_value(uint64_t value) {
  return lane_from_halves((uint32_t)value, (uint32_t)(value >> 32));
}

ALWAYS_INLINE uint64_t lane_value(lane x) {
#ifndef INTERLEAVED
  return (uint64_t)x.hi << 32 | x.lo;
#else
  const uint32_t lo = zip((x.lo & 0xffff) | x.hi << 16);
  const uint32_t hi = zip(x.lo >> 16 | (x.hi & 0xffff0000));
  return (uint64_t)hi << 32 | lo;
#endif
}

/* These two convert from and to eight bytes, as two little-endian words. */
ALWAYS_INLINE lane lane_from_words(const uint32_t *words) {
#ifdef ASCON_V12
  return lane_from_halves(reverse_bytes(words[1]), reverse_bytes(words[0]));
#else
  return lane_from_halves(words[0], words[1]);
#endif
}

ALWAYS_INLINE void lane_to_words(uint32_t *words, lane x) {
  const uint64_t value = lane_value(x);
#ifdef ASCON_V12
  words[0] = reverse_bytes((uint32_t)(value >> 32));
  words[1] = reverse_bytes((uint32_t)value);
#else
  words[0] = (uint32_t)value;
  words[1] = (uint32_t)(value >> 32);
#endif
}

ALWAYS_INLINE void xor_lane(lane *to, lane x) {
  to->lo ^= x.lo;
  to->hi ^= x.hi;
}

#ifdef IN_C

/* The last `rounds` of the twelve: 6 or 12. */
void ascon_permute(ascon_state *s, int rounds);
#define PERMUTE ascon_permute

#else

/* `rounds` is a constant, for which permutation.S has an entry. */
#define PERMUTE(s, rounds)                                                                    \
  do {                                                                                        \
    PINNED(lo0, X0_LO, (s)->x[0].lo); PINNED(hi0, X0_HI, (s)->x[0].hi);                       \
    PINNED(lo1, X1_LO, (s)->x[1].lo); PINNED(hi1, X1_HI, (s)->x[1].hi);                       \
    PINNED(lo2, X2_LO, (s)->x[2].lo); PINNED(hi2, X2_HI, (s)->x[2].hi);                       \
    PINNED(lo3, X3_LO, (s)->x[3].lo); PINNED(hi3, X3_HI, (s)->x[3].hi);                       \
    PINNED(lo4, X4_LO, (s)->x[4].lo); PINNED(hi4, X4_HI, (s)->x[4].hi);                       \
    __asm__("jal t0, ascon_rounds_%[count]"                                                   \
            : "+r"(lo0), "+r"(hi0), "+r"(lo1), "+r"(hi1), "+r"(lo2), "+r"(hi2), "+r"(lo3),    \
              "+r"(hi3), "+r"(lo4), "+r"(hi4)                                                 \
            : [count] "i"(rounds)                                                             \
            : "t0", REGISTER_NAME(Y2_LO), REGISTER_NAME(Y2_HI), REGISTER_NAME(TEMP));         \
    (s)->x[0] = (lane){lo0, hi0};                                                             \
    (s)->x[1] = (lane){lo1, hi1};                                                             \
    (s)->x[2] = (lane){lo2, hi2};                                                             \
    (s)->x[3] = (lane){lo3, hi3};                                                             \
    (s)->x[4] = (lane){lo4, hi4};                                                             \
  } while (0)

#endif

/* Six rounds on a state in memory. */
void ascon_p6(ascon_state *s);

#endif
