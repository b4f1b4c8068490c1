/* The tweakey schedule of fix-sliced Skinny-128-384+ on the base instruction set.
 *
 * Half a tweakey array is kept as two words with a nibble for each cell: one has the cells' even
 * bits and the other their odd bits. Any order of the eight cells is then one xperm4 away. */
#include "fixsliced_base.h"

#define even_sum a3
#define odd_sum  a4
#define word     a5

/* Orders the cells as this round's state needs them, then gives each bit of a cell its own byte. */
.macro arrange even, odd
    .set    .Lindex, 0
    .irp    row, 1, 0
    .irp    column, 3, 2, 1, 0
    .set    .Lindex, (.Lindex << 4) | ORIGIN(4 * \row + ((\column + LAG(\row)) & 3))
    .endr
    .endr
    li      word, .Lindex
    xperm4  even_sum, \even, word
    xperm4  odd_sum, \odd, word
    .rept   2
    unzip   even_sum, even_sum
    unzip   odd_sum, odd_sum
    .endr
.endm

/* Indices that take two of those bytes to the positions that rows 0 and 1 have in a round: bytes
 * 1 and 3 for slices A and B, bytes 0 and 2 for C and D. */
.macro load_placements round, for_ab, for_cd
    .set    .Lrow0, 4 * (-\round & 3)
    .set    .Lrow1, 4 * ((1 - \round) & 3)
    .set    .Lindex, 0x88888888 ^ (0xc0008 << .Lrow0) ^ (0xd0009 << .Lrow1)
    li      \for_ab, .Lindex + 0x22222222
    li      \for_cd, .Lindex
.endm

/* Calls `store slice, word, spare` for each slice of the arranged round key. */
.macro place store, for_ab, for_cd
    xperm4  word, odd_sum, \for_ab
    \store  0, word, t0
    xperm4  word, even_sum, \for_ab
    \store  1, word, t0
    xperm4  word, odd_sum, \for_cd
    \store  2, word, t0
    xperm4  word, even_sum, \for_cd
    \store  3, word, t0
.endm

.macro store_tk1 slice, value, spare
    sw      \value, 8 * .Lround + 4 * \slice(a0)
.endm

.macro tk1_round_key for_ab, for_cd
    arrange a1, a2
    place   store_tk1, \for_ab, \for_cd
    next_round
    next_round
.endm

function skinny_tweakey1
    unzip_pair a1, a2
    load_placements 0, t1, t2
    load_placements 2, t3, t4
    first_round
    .rept   4
    tk1_round_key t1, t2
    tk1_round_key t3, t4
    .endr
    ret
end_function skinny_tweakey1

#define top_bits   s0
#define lfsr2_low  s1
#define lfsr2_high s2
#define lfsr3_low  s3
#define lfsr3_high s4

/* A function of every nibble, from two registers of eight results each. */
.macro map_nibbles nibbles, low, high
    xor     t0, \nibbles, top_bits
    xperm4  t0, \high, t0
    xperm4  \nibbles, \low, \nibbles
    or      \nibbles, \nibbles, t0
.endm

/* A step of an LFSR makes the even bits odd and the odd bits even, and only one of the two words
 * changes. The arguments are the words as they will be after the step. */
.macro tk23_round_key even2, odd2, even3, odd3, for_ab, for_cd
    .if     .Lround > 0
    map_nibbles \even2, lfsr2_low, lfsr2_high
    map_nibbles \odd3, lfsr3_low, lfsr3_high
    .endif
    xor     even_sum, \even2, \even3
    xor     odd_sum, \odd2, \odd3
    arrange even_sum, odd_sum
    place   store_with_constants, \for_ab, \for_cd
    next_round
    next_round
.endm

/* The upper half of the arrays serves the even rounds, and the lower half the odd ones. */
.macro schedule_half half, even2, odd2, even3, odd3
    each_word lw, (8 * \half), a1, \even2, \odd2
    each_word lw, (8 * \half), a2, \even3, \odd3
    unzip_pair \even2, \odd2
    unzip_pair \even3, \odd3
    load_placements \half, t5, t6
    load_placements (\half + 2), a6, a7
    first_round
    .rept   \half
    next_round
    .endr
    .rept   ROUNDS / 4
    tk23_round_key t1, t2, t3, t4, t5, t6
    tk23_round_key t2, t1, t4, t3, a6, a7
    .endr
.endm

function skinny_tweakey23
    enter   0, s0, s1, s2, s3, s4
    li      top_bits, 0x88888888
    /* (x7, x5, x3, x1) to (x5, x3, x1, x7 + x5) */
    li      lfsr2_low, 0xfdb96420
    li      lfsr2_high, 0xeca87531
    /* (x6, x4, x2, x0) to (x6 + x0, x6, x4, x2) */
    li      lfsr3_low, 0xb3a29180
    li      lfsr3_high, 0x7f6e5d4c
    schedule_half 0, t1, t2, t3, t4
    /* Round 1 begins with a step, so its words start in each other's registers. */
    schedule_half 1, t2, t1, t4, t3
    leave   0, s0, s1, s2, s3, s4
    ret
end_function skinny_tweakey23
