/* The rounds of table-based Skinny-128-384+ on the base instruction set. NOT constant-time.
 *
 * Each cell has a register, so ShiftRows only renames. The register holds the cell plus the
 * address of the S-box, so SubCells is one load. The load drops that address; the round key puts
 * it back into rows 0 and 1, and MixColumns takes exactly one of those into every row. */
#include "round.h"

#define table    ra
#define schedule a3
#define key0     a0
#define key1     a1

#define STATE a2, a4, a5, a6, a7, t0, t1, t2, t3, t4, t5, t6, s0, s1, s2, s3
#define TK1   s4, s5, s6, s7, s8, s9, s10, s11
#define SAVED ra, s0, s1, s2, s3, s4, s5, s6, s7, s8, s9, s10, s11

/* In the frame. */
#define BLOCK_ADDRESS 0
#define SCHEDULE_END  4

/* Adds the table's address to a byte of the schedule. In even rounds it comes with TK1's cell. */
.macro complete_key key, cell
    .if     .Lround % 2 == 1
    xor     \key, \key, table
    .else
    .set    .Lplace, 0
    .irp    register, TK1
    .if     .Lplace == ORIGIN(\cell)
    xor     \key, \key, \register
    .endif
    .set    .Lplace, .Lplace + 1
    .endr
    .endif
.endm

/* All that comes before ShiftRows. A loaded byte is not used by the next two instructions. */
.macro substitute column, row0, row1, row2, row3
    lbu     key0, 8 * (.Lround % 8) + ORIGIN(\column)(schedule)
    lbu     key1, 8 * (.Lround % 8) + ORIGIN(4 + \column)(schedule)
    lbu     \row0, 0(\row0)
    lbu     \row1, 0(\row1)
    .if     \column == 0
    lbu     \row2, 256(\row2)
    .else
    lbu     \row2, 0(\row2)
    .endif
    lbu     \row3, 0(\row3)
    complete_key key0, \column
    complete_key key1, (4 + \column)
    xor     \row0, \row0, key0
    xor     \row1, \row1, key1
.endm

/* Afterwards the column is in row3, row0, row1 and row2. */
.macro mix row0, row1, row2, row3
    xor     \row1, \row1, \row2
    xor     \row2, \row2, \row0
    xor     \row3, \row3, \row2
.endm

/* After eight rounds, every cell is back in its register. */
.macro eight_rounds A0, A1, A2, A3, B0, B1, B2, B3, C0, C1, C2, C3, D0, D1, D2, D3
    substitute 0, \A0, \B0, \C0, \D0
    substitute 1, \A1, \B1, \C1, \D1
    substitute 2, \A2, \B2, \C2, \D2
    substitute 3, \A3, \B3, \C3, \D3
    mix     \A0, \B3, \C2, \D1
    mix     \A1, \B0, \C3, \D2
    mix     \A2, \B1, \C0, \D3
    mix     \A3, \B2, \C1, \D0
    next_round
    .if     .Lround % 8 != 0
    eight_rounds \D1, \D2, \D3, \D0, \A0, \A1, \A2, \A3, \B3, \B0, \B1, \B2, \C2, \C3, \C0, \C1
    .endif
.endm

.macro each_byte op, base, registers:vararg
    .set    .Lplace, 0
    .irp    register, \registers
    \op     \register, .Lplace(\base)
    .set    .Lplace, .Lplace + 1
    .endr
.endm

/* Spreads a row over four registers. */
.macro split row, cell0, cell1, cell2, cell3
    andi    \cell0, \row, 0xff
    srli    \cell1, \row, 8
    andi    \cell1, \cell1, 0xff
    srli    \cell2, \row, 16
    andi    \cell2, \cell2, 0xff
    srli    \cell3, \row, 24
.endm

function skinny_rounds
    enter   8, SAVED
    sw      a0, BLOCK_ADDRESS(sp)
    addi    a4, schedule, 8 * ROUNDS
    sw      a4, SCHEDULE_END(sp)
    split   a1, s4, s5, s6, s7
    split   a2, s8, s9, s10, s11
    each_byte lbu, a0, STATE
    lla     table, skinny_sbox
    .irp    register, TK1, STATE
    or      \register, \register, table
    .endr

    /* The tweakey's order repeats after 16 rounds. The third turn ends halfway. */
    first_round
1:  eight_rounds STATE
    lw      key0, SCHEDULE_END(sp)
    addi    schedule, schedule, 64
    beq     schedule, key0, 2f
    eight_rounds STATE
    addi    schedule, schedule, 64
    j       1b

2:  lw      a0, BLOCK_ADDRESS(sp)
    each_byte sb, a0, STATE
    leave   8, SAVED
    ret
end_function skinny_rounds

/* Bit `target` of the cell takes in the NOR of two others. */
.macro nor_gate target, left, right
    .set    .Lcell, .Lcell ^ ((~((.Lcell >> \left) | (.Lcell >> \right)) & 1) << \target)
.endm

/* The S-box from its circuit; then again with the constant that row 2 takes in column 0. */
    .section .rodata.skinny_sbox, "a"
    .balign 256
skinny_sbox:
    .set    .Lentry, 0
    .rept   512
    .set    .Lcell, .Lentry % 256
    nor_gate 4, 7, 6
    nor_gate 0, 3, 2
    nor_gate 6, 2, 1
    nor_gate 5, 4, 0
    nor_gate 1, 0, 3
    nor_gate 7, 6, 5
    nor_gate 3, 5, 4
    nor_gate 2, 1, 7
    .set    .Loutput, 0
    .irp    bit, 5, 4, 0, 3, 1, 6, 7, 2
    .set    .Loutput, (.Loutput << 1) | (.Lcell >> \bit & 1)
    .endr
    .byte   .Loutput ^ (.Lentry / 256 * 2)
    .set    .Lentry, .Lentry + 1
    .endr
    .size   skinny_sbox, . - skinny_sbox
