/* Keccak-f[1600], bit-interleaved: word 2i has the even bits of lane i, and word 2i + 1 the odd bits.
 * Each half of a row can then go through a round on its own, in five registers. */
#ifndef KECCAK_F1600_H
#define KECCAK_F1600_H

/* A half of a lane that is rotated left by `amount` is this half of the old lane, rotated so far. */
#define SOURCE_HALF(half, amount)   ((half) ^ ((amount) & 1))
#define HALF_ROTATION(half, amount) (((amount) + 1 - (half)) / 2)

#define F1600_ROUNDS 24

#ifndef __ASSEMBLER__

#include <stdint.h>

enum { F1600_WORDS = 50 };

/* Interleaved likewise. */
extern const uint32_t keccak_f1600_constants[2 * F1600_ROUNDS];

void keccak_f1600(uint32_t state[F1600_WORDS]);

#endif
#endif
