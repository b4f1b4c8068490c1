/* The rounds of fix-sliced GIFT-128, after Adomnicai, Najm and Peyrin, "Fixslicing: A New GIFT
 * Representation".
 *
 * S3 never moves, so after n rounds every slice is n steps of S3's permutation behind; five steps
 * are the identity. What is left of PermBits is to turn S0, S1 and S2 by 1, 2 and 3 places within
 * groups of four bits. The groups depend on the phase, which is the round's number modulo 5.
 * An implementation defines that as the macro `turn_slices phase, first`. */
#ifndef GIFT_FIXSLICED_H
#define GIFT_FIXSLICED_H

#include "round.h"

#define constants a7

.macro round first, last
    lw      t0, 4 * .Lround(constants)
    lw      t1, 8 * .Lround(keys)
    sub_cells \first, \last
    xor     \first, \first, t0
    lw      t0, 8 * .Lround + 4(keys)
    turn_slices (.Lround % 5), \last
    xor     S1, S1, t1
    xor     S2, S2, t0
    next_round
.endm

.macro encrypt_block
    lla     constants, gift128_constants
    each_word lw, 0, block, S0, S1, S2, S3
    first_round
    .rept   ROUNDS / 2
    round   S0, S3
    round   S3, S0
    .endr
    each_word sw, 0, block, S0, S1, S2, S3
.endm

/* Each round's constant, with its bits where S3 has them at the end of that round. */
    .section .rodata.gift128_constants, "a"
    .balign 4
gift128_constants:
    first_round
    .rept   ROUNDS
    .set    .Lword, 0
    .irp    bit, 0, 1, 2, 3, 4, 5, 31
    .set    .Lplace, \bit
    .rept   (.Lround + 1) % 5
    .set    .Lplace, 4 * (.Lplace % 8) + 3 - .Lplace / 8
    .endr
    .set    .Lword, .Lword | (((0x80000000 | .Lconstant) >> \bit & 1) << .Lplace)
    .endr
    .word   .Lword
    next_round
    .endr
    .size   gift128_constants, . - gift128_constants

#endif
