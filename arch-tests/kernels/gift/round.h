/* Assembler macros that all four implementations of GIFT-128 share.
 *
 * The key schedule is taken as one sequence of words. Words 0 to 3 are the key, last word first,
 * and word n + 4 is word n updated. Round n adds word n to S1 and word n + 2 to S2. */
#ifndef GIFT_ROUND_H
#define GIFT_ROUND_H

#include "../common/asm.h"
#include "../common/fused.h"

#define ROUNDS    40
#define KEY_WORDS (ROUNDS + 2)

#define block a0
#define keys  a1
#define S0    a2
#define S1    a3
#define S2    a4
#define S3    a5
#define spare a6

/* The assembler keeps the round's number and its 6-bit constant. */
.macro first_round
    .set    .Lround, 0
    .set    .Lconstant, 1
.endm

.macro next_round
    .set    .Lround, .Lround + 1
    .set    .Lconstant, (.Lconstant << 1 & 0x3f) | (~((.Lconstant >> 5) ^ (.Lconstant >> 4)) & 1)
.endm

/* SubCells without its last step: the caller lets `first` and `last` exchange their roles. */
.macro sub_cells first, last
    xor_and spare, S1, S1, \first, S2
    xor_and spare, \first, \first, S1, \last
    xor_or  spare, S2, S2, \first, S1
    xnor    \last, \last, S2
    xnor    S1, S1, \last
    xor_and spare, S2, S2, \first, S1
.endm

/* The key update without an ISE: the upper half turns right by 2, and the lower by 12. */
.macro update_key to, from
    srli    spare, \from, 16
    pack    spare, spare, spare
    srli    spare, spare, 2
    pack    \to, \from, \from
    srli    \to, \to, 12
    pack    \to, \to, spare
.endm

/* Two updates move whole nibbles, so one xperm4 with this index takes word n to word n + 8. */
#define TWO_UPDATES 0x47651032

#endif
