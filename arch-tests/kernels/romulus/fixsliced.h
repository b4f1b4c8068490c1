/* What both fix-sliced implementations of Skinny-128-384+ share. The technique is from Adomnicai
 * and Peyrin, "Fixslicing AES-like Ciphers".
 *
 * A slice holds two bits of all 16 cells: A has bits 7 and 3, B 6 and 2, C 5 and 1, D 4 and 0.
 * ShiftRows is left out. MixColumns makes up for it in four variants, and the round keys are
 * stored where their rows lie. */
#ifndef SKINNY_FIXSLICED_ASM_H
#define SKINNY_FIXSLICED_ASM_H

#include "../common/fused.h"
#include "round.h"

#define block a0
#define tk1   a1
#define tk23  a2
#define A     a3
#define B     a4
#define C     a5
#define D     a6

/* The S-box is eight of these gates:
 *   x4 += NOR(x7, x6)    x6 += NOR(x2, x1)    x1 += NOR(x0, x3)    x3 += NOR(x5, x4)
 *   x0 += NOR(x3, x2)    x5 += NOR(x4, x0)    x7 += NOR(x6, x5)    x2 += NOR(x1, x7)
 * by columns from the left, and its result is (x5, x4, x0, x3, x1, x6, x7, x2). */
.macro nor_gate to, from, left, right
    xor_nor t0, \to, \from, \left, \right
.endm

.macro add_slices offset, schedule
    each_word lw, \offset, \schedule, t0, t1, t2, t3
    xor     A, A, t0
    xor     B, B, t1
    xor     C, C, t2
    xor     D, D, t3
.endm

/* All rounds, from the implementation's macros `sub_cells` and `mix_columns phase, slice`.
 * They may change t0 to t4. */
.macro all_rounds
    addi    t5, tk23, 16 * ROUNDS
    /* Takes tk1 from either half of its schedule to the other. */
    addi    t6, tk1, 64
    xor     t6, t6, tk1
1:
    .irp    round, 0, 1, 2, 3, 4, 5, 6, 7
    sub_cells
    add_slices (16 * \round), tk23
    .if     \round % 2 == 0
    add_slices (8 * \round), tk1
    .endif
    .irp    slice, A, B, C, D
    mix_columns (\round % 4), \slice
    .endr
    .endr
    addi    tk23, tk23, 16 * 8
    xor     tk1, tk1, t6
    bne     tk23, t5, 1b
.endm

/* A constant's bit in column 0 of a row. The implementation's LOW_BIT(position, column) says where
 * a slice has the lower of a cell's two bits. */
#define CONSTANT_BIT(row, value) (((value) & 1) << LOW_BIT(POSITION(row), -LAG(row) & 3))

/* Stores slice 0 (A) to 3 (D) of a round key, with its share of the round constants. */
.macro store_with_constants slice, word, spare
    .set    .Lbits, CONSTANT_BIT(0, .Lconstant >> (3 - \slice))
    .if     \slice == 2
    .set    .Lbits, .Lbits | CONSTANT_BIT(1, .Lconstant >> 5) | CONSTANT_BIT(2, 1)
    .elseif \slice == 3
    .set    .Lbits, .Lbits | CONSTANT_BIT(1, .Lconstant >> 4)
    .endif
    xor_constant \word, .Lbits, \spare
    sw      \word, 16 * .Lround + 4 * \slice(a0)
.endm

#endif
