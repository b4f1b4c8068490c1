/* Ascon-p, unrolled: 41 instructions a round with the ISE, and 71 without. */
#include "../common/asm.h"
#include "../common/fused.h"
#include "registers.h"

#ifdef USE_ISE
#include "isecheck_ise.h"

.macro add_constant constant
    xori    X2_LO, X2_LO, \constant
.endm

.macro diffuse lane, first, second, to_lo, to_hi, lo, hi
    ascon.sigma.lo \to_lo, \lo, \hi, \lane
    ascon.sigma.hi \to_hi, \lo, \hi, \lane
.endm

#else

#define EVEN_BITS(c) (((c) & 1) | (((c) >> 1) & 2) | (((c) >> 2) & 4) | (((c) >> 3) & 8))

.macro add_constant constant
    xori    X2_LO, X2_LO, EVEN_BITS(\constant)
    xori    X2_HI, X2_HI, EVEN_BITS((\constant) >> 1)
.endm

/* to = from ^ one half of a lane rotated right by `amount`. `own` is that half of the lane, and
 * `parity` is 1 if it holds the odd bits. An odd amount makes the halves change places. */
.macro xor_rotated to, from, own, other, parity, amount
    .if (\amount + \parity) == 1
    xor     \to, \from, \other
    .elseif \amount % 2
    xor_ror TEMP, \to, \from, \other, ((\amount + \parity) / 2)
    .else
    xor_ror TEMP, \to, \from, \own, (\amount / 2)
    .endif
.endm

.macro diffuse lane, first, second, to_lo, to_hi, lo, hi
    xor_rotated \to_lo, \lo,    \lo, \hi, 0, \first
    xor_rotated \to_lo, \to_lo, \lo, \hi, 0, \second
    xor_rotated \to_hi, \hi,    \hi, \lo, 1, \first
    xor_rotated \to_hi, \to_hi, \hi, \lo, 1, \second
.endm

#endif

/* 32 S-boxes. With a = x1 ^ x2, b = x0 ^ x4 and c = x3 ^ x4, each output is one of those three
 * XOR a single AND or OR. The outputs land in other registers, and `diffuse` brings them home. */
.macro substitute x0, x1, x2, x3, x4, y2
    xor     TEMP, \x3, \x4          /* c */
    orn     \y2, \x3, \x4
    xor     \x4, \x4, \x0           /* b */
    xor     \x2, \x2, \x1           /* a */
    xor     \y2, \y2, \x2           /* y2 = a ^ (x3 | ~x4) */
    xor_or  \x0, \x0, \x2, \x0, TEMP /* y3 = a ^ (x0 | c) */
    xor     \x3, \x3, \x1
    xor_or  \x3, \x3, \x4, \x3, \x2 /* y1 = b ^ (a | (x1 ^ x3)) */
    xor     \x2, \x2, \x4
    xor_or  \x2, \x2, TEMP, \x2, \x1 /* y0 = c ^ (x1 | (a ^ b)) */
    xor_andn \x1, \x1, TEMP, \x1, \x4 /* y4 = c ^ (x1 & ~b) */
.endm

.macro rounds numbers:vararg
    .irp    number, \numbers
    add_constant (0xf0-0x0f*\number)
    substitute X0_LO, X1_LO, X2_LO, X3_LO, X4_LO, Y2_LO
    substitute X0_HI, X1_HI, X2_HI, X3_HI, X4_HI, Y2_HI
    diffuse 4,  7, 41, X4_LO, X4_HI, X1_LO, X1_HI
    diffuse 1, 61, 39, X1_LO, X1_HI, X3_LO, X3_HI
    diffuse 3, 10, 17, X3_LO, X3_HI, X0_LO, X0_HI
    diffuse 0, 19, 28, X0_LO, X0_HI, X2_LO, X2_HI
    diffuse 2,  1,  6, X2_LO, X2_HI, Y2_LO, Y2_HI
    .endr
.endm

/* Fewer rounds are the last ones of the twelve, so they are entries into the same code.
 * See ../common/pinned.h for the calling convention. */
    .globl  ascon_rounds_8, ascon_rounds_6, ascon_rounds_1
function ascon_rounds_12
    rounds  0, 1, 2, 3
ascon_rounds_8:
    rounds  4, 5
ascon_rounds_6:
    rounds  6, 7, 8, 9, 10
ascon_rounds_1:
    rounds  11
    jr      t0
end_function ascon_rounds_12

#define STATE X0_LO, X0_HI, X1_LO, X1_HI, X2_LO, X2_HI, X3_LO, X3_HI, X4_LO, X4_HI

/* void ascon_p6(ascon_state *) */
function ascon_p6
    each_word lw, 0, a0, STATE
    jal     t0, ascon_rounds_6
    each_word sw, 0, a0, STATE
    ret
end_function ascon_p6
