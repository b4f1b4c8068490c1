/* Rotations for RV32IMC, which has no instruction for them. */
#ifndef KERNELS_ROTATE_H
#define KERNELS_ROTATE_H

#ifdef __ASSEMBLER__

/* These use Zbkb only if the implementation defines USE_ZBKB. `amount` is 0 to 31. */

/* to = from <<< amount. `to` may be `from`. */
.macro rotate_left to, from, amount, temp
    .if (\amount) == 0
    .ifnc \to, \from
    mv      \to, \from
    .endif
    .else
#ifdef USE_ZBKB
    rori    \to, \from, 32 - (\amount)
#else
    srli    \temp, \from, 32 - (\amount)
    slli    \to, \from, \amount
    or      \to, \to, \temp
#endif
    .endif
.endm

/* to = value op (from <<< amount), where op is xor or add. The two shifted parts share no bit, so
 * each can be applied on its own, with one temporary. `to` may be `value`, but not `from`. */
.macro apply_rotated op, to, value, from, amount, temp
    .if (\amount) == 0
    \op     \to, \value, \from
    .else
#ifdef USE_ZBKB
    rori    \temp, \from, 32 - (\amount)
    \op     \to, \value, \temp
#else
    slli    \temp, \from, \amount
    \op     \to, \value, \temp
    srli    \temp, \from, 32 - (\amount)
    \op     \to, \to, \temp
#endif
    .endif
.endm

#else

#include "words.h"

/* Both compilers make one instruction of these when they have Zbkb. */
ALWAYS_INLINE uint32_t rotate_left(uint32_t x, unsigned amount) {
  return x << amount % 32 | x >> -amount % 32;
}

ALWAYS_INLINE uint32_t rotate_right(uint32_t x, unsigned amount) { return rotate_left(x, -amount); }

#endif
#endif
