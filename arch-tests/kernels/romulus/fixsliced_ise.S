/* Fix-sliced Skinny-128-384+ with the romulus-fs ISE, which fixes the layout of a slice: a byte is
 * a column, and its four pairs of bits are the rows, from the top down. */
#include "isecheck_ise.h"

#define LOW_BIT(position, column) (8 * (column) + 6 - 2 * (position))
#include "fixsliced.h"

/* Packing */

.macro exchange step, to_x, to_y, x, y
    romulus.swapmove.x \to_x, \x, \y, \step
    romulus.swapmove.y \to_y, \x, \y, \step
.endm

/* Sorts the bits of each cell into pairs. It is its own inverse. */
.macro pair_bits to, from
    romulus.swapmove.x \to, \from, zero, 7
.endm

/* Exchanges the roles of register and pair, from x0..x3 to y0..y3. It is its own inverse. */
.macro transpose y0, y1, y2, y3, x0, x1, x2, x3
    exchange 1, \y1, \y0, \x1, \x0
    exchange 6, \y3, \y2, \x3, \x2
    exchange 2, \x2, \x0, \y2, \y0
    exchange 5, \x3, \x1, \y3, \y1
    exchange 3, \y3, \y0, \x3, \x0
    exchange 4, \y2, \y1, \x2, \x1
.endm

/* From the rows in t0 to t3. */
.macro to_slices a, b, c, d
    .irp    row, t0, t1, t2, t3
    pair_bits \row, \row
    .endr
    transpose \a, \c, \b, \d, t0, t1, t2, t3
.endm

/* Rounds */

/* New pairs from the upper bits, or from the lower bits, of two slices. */
.macro uppers to, first, second
    romulus.swapmove.y \to, \second, \first, 0
.endm

.macro lowers to, first, second
    romulus.swapmove.x \to, \second, \first, 0
.endm

/* Two gates at a time. The comments name the bits of each new pair. */
.macro sub_cells
    nor_gate D, D, A, B
    romulus.lfsr2 t1, D, zero   /* 0, 4: without feedback, it only swaps the pair */
    lowers  t0, C, t1           /* 1, 4 */
    uppers  t3, A, t0           /* 7, 1 */
    lowers  t4, B, D            /* 2, 0 */
    uppers  t2, B, C            /* 6, 5 */
    nor_gate t2, t2, t0, t4
    uppers  t0, t2, t1          /* 6, 0 */
    lowers  t4, t2, A           /* 5, 3 */
    nor_gate t3, t3, t0, t4
    lowers  t4, A, B            /* 3, 2 */
    lowers  A, t2, t3           /* 5, 1 */
    uppers  B, D, t2            /* 4, 6 */
    uppers  C, t1, t3           /* 0, 7 */
    uppers  t0, D, t3           /* 4, 7 */
    nor_gate D, t4, A, t0
.endm

.macro mix_columns phase, slice
    romulus.mixcolumns \slice, \slice, \phase
.endm

function skinny_rounds
    each_word lw, 0, block, t0, t1, t2, t3
    to_slices A, B, C, D
    all_rounds
    transpose t0, t1, t2, t3, A, C, B, D
    .irp    row, t0, t1, t2, t3
    pair_bits \row, \row
    .endr
    each_word sw, 0, block, t0, t1, t2, t3
    ret
end_function skinny_rounds

/* Tweakey schedule */

/* Permutes a slice of the first tweakey for this round if it is even, or else for the next. The
 * result has the even round's key in its upper half, and the odd round's in its lower half. */
.macro permute to, from
    romulus.permtk \to, \from, (((.Lround - 1) / 2) % 8)
.endm

/* Moves this round's half of a permuted slice to where the state has rows 0 and 1. */
.macro select_rows to, from, upper_rows
    .if     .Lround % 8 == 0
    and     \to, \from, \upper_rows
    .elseif .Lround % 8 == 1
    romulus.tkupd.0 \to, \from, 0
    .elseif .Lround % 8 == 2
    romulus.tkupd.1 \to, \from, 0
    .elseif .Lround % 8 == 3
    romulus.tkupd.1 \to, \from, 1
    .elseif .Lround % 8 == 4
    romulus.tkupd.0 \to, \from, 1
    .elseif .Lround % 8 == 5
    romulus.tkupd.0 \to, \from, 2
    .elseif .Lround % 8 == 6
    romulus.tkupd.1 \to, \from, 2
    .else
    romulus.tkupd.1 \to, \from, 3
    .endif
.endm

.macro store_tk1 slice, word
    .if     .Lround == 0
    sw      \word, 4 * \slice(a0)
    .else
    permute a1, \word
    /* TK1's lower half is zero, and needs no mask. */
    .if     .Lround != 8
    select_rows a1, a1
    .endif
    sw      a1, 8 * .Lround + 4 * \slice(a0)
    .endif
.endm

function skinny_tweakey1
    pair_bits t0, a1
    pair_bits t1, a2
    li      t2, 0
    li      t3, 0
    transpose A, C, B, D, t0, t1, t2, t3
    first_round
    .rept   8
    store_tk1 0, A
    store_tk1 1, B
    store_tk1 2, C
    store_tk1 3, D
    next_round
    next_round
    .endr
    ret
end_function skinny_tweakey1

#define upper_rows s0

/* From the slices of TK2 + TK3 in t0 to t3. */
.macro store_round_key
    .if     .Lround < ROUNDS
    .irp    slice, 0, 1, 2, 3
    select_rows a1, t\slice, upper_rows
    store_with_constants \slice, a1, a2
    .endr
    .endif
    next_round
.endm

.macro add_arrays a2, b2, c2, d2, a3, b3, c3, d3
    xor     t0, \a2, \a3
    xor     t1, \b2, \b3
    xor     t2, \c2, \c3
    xor     t3, \d2, \d3
.endm

/* An odd round and the next. A step of an LFSR changes one slice and renames the others, so the
 * arguments are the slices as they will be after it. */
.macro two_round_keys a2, b2, c2, d2, a3, b3, c3, d3
    romulus.lfsr2 \d2, \d2, \b2
    romulus.lfsr3 \a3, \a3, \c3
    add_arrays \a2, \b2, \c2, \d2, \a3, \b3, \c3, \d3
    .if     .Lround % 16 != 15
    .irp    slice, t0, t1, t2, t3
    permute \slice, \slice
    .endr
    .endif
    store_round_key
    store_round_key
.endm

function skinny_tweakey23
    enter   0, s0
    each_word lw, 0, a1, t0, t1, t2, t3
    to_slices A, B, C, D
    each_word lw, 0, a2, t0, t1, t2, t3
    to_slices a7, t4, t5, t6
    li      upper_rows, 0xf0f0f0f0
    first_round
    add_arrays A, B, C, D, a7, t4, t5, t6
    store_round_key
    .rept   ROUNDS / 8
    two_round_keys B, C, D, A, t6, a7, t4, t5
    two_round_keys C, D, A, B, t5, t6, a7, t4
    two_round_keys D, A, B, C, t4, t5, t6, a7
    two_round_keys A, B, C, D, a7, t4, t5, t6
    .endr
    leave   0, s0
    ret
end_function skinny_tweakey23
