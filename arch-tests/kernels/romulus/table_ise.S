/* Skinny-128-384+ with the romulus-tb ISE. A register holds a row. */
#include "isecheck_ise.h"
#include "round.h"

#define block a0

/* Brings two rows of a tweakey array from the lower half up. The first moves to another register,
 * which leaves `from` free. The halves take turns, so each is updated in every other round. */
.macro update array, to, from, second
    romulus.tk.upd.enc.0 \to, \from, \second, \array
    romulus.tk.upd.enc.1 \second, \from, \second, \array
.endm

/* Leaves this round's two rows of TK2 + TK3 in from2 and from3. */
.macro round_key to2, from2, second2, to3, from3, second3
    .if     .Lround > 0
    update  2, \to2, \from2, \second2
    update  3, \to3, \from3, \second3
    .endif
    xor     \from2, \to2, \to3
    xor     \from3, \second2, \second3
.endm

/* TK1's lower half is zero, so this is for even rounds only. Its second row is in a2. */
.macro add_tk1 key0, key1, to, from
    .if     .Lround > 0
    update  1, \to, \from, a2
    .endif
    xor     \key0, \key0, \to
    xor     \key1, \key1, a2
.endm

.macro lower_rows row2, row3
    romulus.rstep.enc \row2, \row2, zero, 2
    romulus.rstep.enc \row3, \row3, zero, 3
.endm

/* After MixColumns, the rows are in row3, row0, row1 and row2. */
.macro finish_round row0, row1, row2, row3, key0, key1
    romulus.rstep.enc \row0, \row0, \key0, 0
    romulus.rstep.enc \row1, \row1, \key1, 1
    xor     \row1, \row1, \row2
    xor     \row2, \row2, \row0
    xor     \row3, \row3, \row2
    next_round
.endm

/* The schedule on the fly */

.macro keyed_round row0, row1, row2, row3, to2, from2, second2, to3, from3, second3, tk1:vararg
    round_key \to2, \from2, \second2, \to3, \from3, \second3
    xor_constant \from2, (.Lconstant & 15)
    xor_constant \from3, (.Lconstant >> 4)
    .if     .Lround % 2 == 0
    add_tk1 \from2, \from3, \tk1
    .endif
    lower_rows \row2, \row3
    finish_round \row0, \row1, \row2, \row3, \from2, \from3
.endm

function skinny_encrypt
    enter   0, s0, s1, s2, s3, s4
    each_word lw, 0, a3, t0, t2, t4, t5
    each_word lw, 0, a4, t6, s0, s2, s3
    each_word lw, 0, block, a3, a4, a5, a6
    first_round
    .rept   ROUNDS / 4
    /*          the state        TK2          TK3          TK1 */
    keyed_round a3, a4, a5, a6,  t0, t1, t2,  t6, a7, s0,  a1, s4
    keyed_round a6, a3, a4, a5,  t3, t4, t5,  s1, s2, s3
    keyed_round a5, a6, a3, a4,  t1, t0, t2,  a7, t6, s0,  s4, a1
    keyed_round a4, a5, a6, a3,  t4, t3, t5,  s2, s1, s3
    .endr
    each_word sw, 0, block, a3, a4, a5, a6
    leave   0, s0, s1, s2, s3, s4
    ret
end_function skinny_encrypt

/* The schedule in memory, for a tweak that many blocks share */

#define constant a1

.macro store_round_key to2, from2, second2, to3, from3, second3
    romulus.rc.upd.enc constant, constant
    round_key \to2, \from2, \second2, \to3, \from3, \second3
    romulus.rc.use.enc.0 \from2, constant, \from2
    romulus.rc.use.enc.1 \from3, constant, \from3
    each_word sw, (8 * .Lround), a0, \from2, \from3
    next_round
.endm

function skinny_tweakey23
    each_word lw, 0, a1, t0, t2, t4, t5
    each_word lw, 0, a2, t6, a3, a5, a6
    li      constant, 0
    first_round
    .rept   ROUNDS / 4
    /*              TK2          TK3 */
    store_round_key t0, t1, t2,  t6, a7, a3
    store_round_key t3, t4, t5,  a4, a5, a6
    store_round_key t1, t0, t2,  a7, t6, a3
    store_round_key t4, t3, t5,  a5, a4, a6
    .endr
    ret
end_function skinny_tweakey23

#define schedule a3

.macro stored_round row0, row1, row2, row3, tk1:vararg
    each_word lw, (8 * .Lround), schedule, t0, t1
    lower_rows \row2, \row3
    .if     .Lround % 2 == 0
    add_tk1 t0, t1, \tk1
    .endif
    finish_round \row0, \row1, \row2, \row3, t0, t1
.endm

function skinny_rounds
    each_word lw, 0, block, a4, a5, a6, a7
    first_round
    .rept   ROUNDS / 4
    /*           the state        TK1 */
    stored_round a4, a5, a6, a7,  a1, t2
    stored_round a7, a4, a5, a6
    stored_round a6, a7, a4, a5,  t2, a1
    stored_round a5, a6, a7, a4
    .endr
    each_word sw, 0, block, a4, a5, a6, a7
    ret
end_function skinny_rounds
