/* Pairs of operations that are one instruction of crisax-atomic, if USE_ATOMIC is set, and two
 * without it. Then they change `spare`. */
#ifndef KERNELS_FUSED_H
#define KERNELS_FUSED_H

#ifdef USE_ATOMIC
#include "isecheck_ise.h"
#endif

.macro define_fused name, inner, outer, instruction
.macro \name spare_, to_, from_, left_, right_
#ifdef USE_ATOMIC
    crisax.\instruction \to_, \from_, \left_, \right_
#else
    \inner  \spare_, \left_, \right_
    \outer  \to_, \from_, \spare_
#endif
.endm
.endm

/* to = from ^ (left OP right) */
define_fused xor_and, and, xor, xorand
define_fused xor_or, or, xor, xoror
define_fused xor_nor, or, xnor, xornotor

/* to = from ^ (left & ~right) */
.macro xor_andn spare, to, from, left, right
#ifdef USE_ATOMIC
    crisax.xornotand \to, \from, \right, \left
#else
    andn    \spare, \left, \right
    xor     \to, \from, \spare
#endif
.endm

/* to = from ^ (word rotated right) */
.macro xor_ror spare, to, from, word, amount
#ifdef USE_ATOMIC
    crisax.xorrot \to, \from, \word, \amount
#else
    rori    \spare, \word, \amount
    xor     \to, \from, \spare
#endif
.endm

/* `to` may be `first`, but not `third`. */
.macro xor_three to, first, second, third
#ifdef USE_ATOMIC
    crisax.xor3 \to, \first, \second, \third
#else
    xor     \to, \first, \second
    xor     \to, \to, \third
#endif
.endm

#endif
