/* The tweakey schedule of table-based Skinny-128-384+ on the base instruction set.
 *
 * A round has eight bytes of schedule. They stay in the order of the first round, since the rounds
 * load them one by one anyway. So only the LFSRs are left, and a row is a sequence of 20 words. */
#include "round.h"

#define sum       a0
#define schedule  a1
#define rows      a2
#define entry     t3
#define spare     t4
#define top_bits  t5
#define rows_left t6

/* One step of an array's LFSR on four cells. */
.macro step array, to, from
    .if     \array == 2
    slli    spare, \from, 2
    xor     spare, spare, \from
    and     spare, spare, top_bits
    srli    spare, spare, 7
    andn    \to, \from, top_bits
    slli    \to, \to, 1
    .else
    slli    spare, \from, 6
    xor     spare, spare, \from
    slli    spare, spare, 1
    and     spare, spare, top_bits
    srli    \to, \from, 1
    andn    \to, \to, top_bits
    .endif
    or      \to, \to, spare
.endm

/* Whole words obey the LFSR's recurrence as single bits do. So from the ninth on, a word is the
 * sum of two earlier ones, and it replaces that of eight steps back. */
.macro add_word array, word, back1, back2, back6
    .if     .Lword < ROUNDS / 2
    .if     .Lword > 0
    lw      entry, 16 * .Lword(schedule)
    .if     .Lword < 8
    step    \array, \word, \back1
    .elseif \array == 2
    xor     \word, \word, \back6
    .else
    xor     \word, \word, \back2
    .endif
    .endif
    xor     entry, entry, \word
    sw      entry, 16 * .Lword(sum)
    .endif
    .set    .Lword, .Lword + 1
.endm

.macro add_array array
    li      top_bits, 0x80808080
    li      rows_left, 4
1:  lw      a3, 0(rows)
    lw      entry, 0(schedule)
    addi    rows_left, rows_left, -1
    /* Rows 2 and 3 take a step before their first use. */
    andi    spare, rows_left, 2
    bnez    spare, 2f
    step    \array, a3, a3
2:  .set    .Lword, 0
    .rept   3
    add_word \array, a3, t2, t1, a5
    add_word \array, a4, a3, t2, a6
    add_word \array, a5, a4, a3, a7
    add_word \array, a6, a5, a4, t0
    add_word \array, a7, a6, a5, t1
    add_word \array, t0, a7, a6, t2
    add_word \array, t1, t0, a7, a3
    add_word \array, t2, t1, t0, a4
    .endr
    addi    sum, sum, 4
    addi    schedule, schedule, 4
    addi    rows, rows, 4
    bnez    rows_left, 1b
    ret
.endm

function skinny_add_tk2
    add_array 2
end_function skinny_add_tk2

function skinny_add_tk3
    add_array 3
end_function skinny_add_tk3

/* The round constants as a schedule: each in the bytes that will meet cells 0 and 4. */
    .section .rodata.skinny_constants, "a"
    .globl  skinny_constants
    .balign 4
skinny_constants:
    first_round
    .rept   ROUNDS
    .quad   ((.Lconstant & 15) << (8 * ORIGIN(0))) | ((.Lconstant >> 4) << (8 * ORIGIN(4)))
    next_round
    .endr
    .size   skinny_constants, . - skinny_constants
