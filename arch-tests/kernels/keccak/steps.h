/* What Keccak-f[200] and Keccak-f[1600] share. Lane (x, y) has the number 5y + x.
 *
 * Without Zbkb, chi needs 25 NOTs. Keeping six lanes complemented between rounds leaves 8 (Bertoni
 * et al., "Keccak implementation overview"). The macros follow the complements through a round. */
#ifndef KECCAK_STEPS_H
#define KECCAK_STEPS_H

#include "../common/rotate.h"

#if !defined __ASSEMBLER__ && defined __riscv_zbkb
#define USE_ZBKB
#endif

#ifdef USE_ZBKB
#define COMPLEMENTED_LANES 0
#define FLIPPED_COLUMNS    0
#else
#define COMPLEMENTED_LANES ((1 << 1) | (1 << 2) | (1 << 8) | (1 << 12) | (1 << 17) | (1 << 20))
/* Columns 0 to 3 then have complemented parities, so theta complements columns 0 and 3. */
#define FLIPPED_COLUMNS    ((1 << 0) | (1 << 3))
#endif

#define IS_COMPLEMENTED(lane) ((COMPLEMENTED_LANES >> (lane)) & 1)

/* The lane that pi moves to (x, y), and whether it is complemented when chi reads it. */
#define PI_SOURCE(x, y)        (5 * ((x) % 5) + ((x) + 3 * (y)) % 5)
#define ARRIVES_COMPLEMENTED(x, y) \
  (IS_COMPLEMENTED(PI_SOURCE(x, y)) ^ ((FLIPPED_COLUMNS >> (PI_SOURCE(x, y) % 5)) & 1))

/* How far rho has rotated the lanes that pi moves to each row. */
#define RHO_ROW0 0, 44, 43, 21, 14
#define RHO_ROW1 28, 20, 3, 45, 61
#define RHO_ROW2 1, 6, 25, 8, 18
#define RHO_ROW3 27, 36, 10, 15, 56
#define RHO_ROW4 62, 55, 39, 41, 2

#ifdef __ASSEMBLER__

/* to = what chi adds to lane (x, y), from the two lanes that follow it. */
.macro chi_term to, x, y, next, after_next
#ifdef USE_ZBKB
    andn    \to, \after_next, \next
#else
    .set    .Lnext, ARRIVES_COMPLEMENTED(\x + 1, \y)
    .set    .Lafter_next, ARRIVES_COMPLEMENTED(\x + 2, \y)
    .set    .Lflip, ARRIVES_COMPLEMENTED(\x, \y) ^ IS_COMPLEMENTED(5 * \y + \x)
    .if .Lnext != .Lafter_next
    .if .Lnext
    and     \to, \next, \after_next
    .else
    or      \to, \next, \after_next
    .endif
    .if .Lflip != .Lafter_next
    not     \to, \to
    .endif
    .elseif .Lflip == .Lnext
    not     \to, \next
    and_or  .Lflip, \to, \after_next
    .else
    not     \to, \after_next
    and_or  .Lflip, \to, \next
    .endif
#endif
.endm

.macro and_or use_or, to, other
    .if \use_or
    or      \to, \to, \other
    .else
    and     \to, \to, \other
    .endif
.endm

/* Steps the LFSR of iota through one round. Bit j of .Lrc is then bit 2^j - 1 of its constant.
 * .Llfsr starts at 1. */
.macro next_round_constant
    .set    .Lrc, 0
    .irp    j, 0, 1, 2, 3, 4, 5, 6
    .set    .Lrc, .Lrc | ((.Llfsr & 1) << \j)
    .set    .Llfsr, (.Llfsr << 1) ^ ((.Llfsr >> 7) * 0x171)
    .endr
.endm

#else

static const uint8_t RHO[5][5] = {{RHO_ROW0}, {RHO_ROW1}, {RHO_ROW2}, {RHO_ROW3}, {RHO_ROW4}};

/* Lane (x, y) after chi, from its row before. With constant x and y, only one case is left. */
ALWAYS_INLINE uint32_t chi(const uint32_t row[5], int x, int y) {
  const bool flip = ARRIVES_COMPLEMENTED(x, y) ^ IS_COMPLEMENTED(5 * y + x);
  const uint32_t next = row[(x + 1) % 5] ^ -(uint32_t)(ARRIVES_COMPLEMENTED(x + 1, y) == flip);
  const uint32_t after_next = row[(x + 2) % 5] ^ -(uint32_t)(ARRIVES_COMPLEMENTED(x + 2, y) != flip);
  return row[x] ^ (flip ? next | after_next : next & after_next);
}

/* Changes between the true lanes and the form that rounds keep. A lane has `words` words. */
ALWAYS_INLINE void complement_lanes(uint32_t *state, int words) {
  UNROLLED
  for (int i = 0; i < 25 * words; i++) {
    if (IS_COMPLEMENTED(i / words)) state[i] = ~state[i];
  }
}

#endif
#endif
