/* Ascon-p for RV32IMC, unrolled: 115 instructions a round. A rotation of 64 bits costs no more
 * than two of 32 here, so the lanes are not interleaved. */
#include "../common/asm.h"
#include "registers.h"

#define STATE X0_LO, X0_HI, X1_LO, X1_HI, X2_LO, X2_HI, X3_LO, X3_HI, X4_LO, X4_HI

/* to = from ^ one half of a lane rotated right by `amount`. `own` is that half of the lane. */
.macro xor_rotated to, from, own, other, amount
    .if \amount > 32
    xor_rotated \to, \from, \other, \own, (\amount - 32)
    .else
    srli    TEMP, \own, \amount
    xor     \to, \from, TEMP
    slli    TEMP, \other, 32 - \amount
    xor     \to, \to, TEMP
    .endif
.endm

.macro diffuse first, second, to_lo, to_hi, lo, hi
    xor_rotated \to_lo, \lo,    \lo, \hi, \first
    xor_rotated \to_lo, \to_lo, \lo, \hi, \second
    xor_rotated \to_hi, \hi,    \hi, \lo, \first
    xor_rotated \to_hi, \to_hi, \hi, \lo, \second
.endm

/* 32 S-boxes, by the 17 operations of Campos et al., with a = x1 ^ x2, b = x0 ^ x4 and c = x3 ^ x4.
 * The outputs land in other registers, and `diffuse` brings them home. */
.macro substitute x0, x1, x2, x3, x4, y2
    xor     TEMP, \x3, \x4          /* c */
    not     \y2, \x4
    or      \y2, \y2, \x3
    xor     \x4, \x4, \x0           /* b */
    xor     \x2, \x2, \x1           /* a */
    xor     \y2, \y2, \x2           /* y2 = a ^ (x3 | ~x4) */
    or      \x0, \x0, TEMP
    xor     \x0, \x0, \x2           /* y3 = a ^ (x0 | c) */
    xor     \x3, \x3, \x1
    or      \x3, \x3, \x2
    xor     \x3, \x3, \x4           /* y1 = b ^ (a | (x1 ^ x3)) */
    xor     \x2, \x2, \x4
    or      \x2, \x2, \x1
    xor     \x2, \x2, TEMP          /* y0 = c ^ (x1 | (a ^ b)) */
    not     \x4, \x4
    and     \x1, \x1, \x4
    xor     \x1, \x1, TEMP          /* y4 = c ^ (x1 & ~b) */
.endm

.macro rounds numbers:vararg
    .irp    number, \numbers
    xori    X2_LO, X2_LO, 0xf0 - 0x0f * \number
    substitute X0_LO, X1_LO, X2_LO, X3_LO, X4_LO, Y2_LO
    substitute X0_HI, X1_HI, X2_HI, X3_HI, X4_HI, Y2_HI
    diffuse  7, 41, X4_LO, X4_HI, X1_LO, X1_HI
    diffuse 61, 39, X1_LO, X1_HI, X3_LO, X3_HI
    diffuse 10, 17, X3_LO, X3_HI, X0_LO, X0_HI
    diffuse 19, 28, X0_LO, X0_HI, X2_LO, X2_HI
    diffuse  1,  6, X2_LO, X2_HI, Y2_LO, Y2_HI
    .endr
.endm

/* See ../common/pinned.h for the calling convention. */
    .globl  ascon_rounds_6
function ascon_rounds_12
    rounds  0, 1, 2, 3, 4, 5
ascon_rounds_6:
    rounds  6, 7, 8, 9, 10, 11
    jr      t0
end_function ascon_rounds_12

/* void ascon_p6(ascon_state *) */
function ascon_p6
    each_word lw, 0, a0, STATE
    jal     t0, ascon_rounds_6
    each_word sw, 0, a0, STATE
    ret
end_function ascon_p6
