/* The rounds of fix-sliced Skinny-128-384+ on the base instruction set. */
#include "fixsliced_base.h"

/* The first and last two gates work on whole slices. Between them each bit has the lower half of a
 * register: x3 to x0 are in A to D, and x7 to x4 in t1 to t4. */
.macro sub_cells
    nor_gate D, D, A, B
    srli    t1, A, 16
    srli    t2, B, 16
    srli    t3, C, 16
    srli    t4, D, 16
    nor_gate t2, t2, B, C
    nor_gate t3, t3, t4, D
    nor_gate C, C, D, A
    nor_gate t1, t1, t2, t3
    pack    t0, B, A
    pack    A, C, t3
    pack    B, t2, t4
    pack    C, t1, D
    pack    D, t1, t4
    xor_nor D, D, t0, D, A
.endm

/* Nibble n of the index names the nibble that is added to nibble n, and f names none. */
.macro add_nibbles slice, index
    xperm4  t0, \slice, \index
    xor     \slice, \slice, t0
.endm

/* MixColumns on rows a, b, c, d is b += c, c += a, d += c. As stored, a nibble is a row. After one
 * zip it is half a row, so rows that are two columns apart can be added. After two zips any
 * distance will do, but only from a to b and from c to d: hence the detour in this macro. */
.macro mix_odd_distances slice, first, second, third
    zip     \slice, \slice
    add_nibbles \slice, \first      /* c += a, b += d */
    zip     \slice, \slice
    add_nibbles \slice, \second     /* b += a, d += c */
    unzip   \slice, \slice
    add_nibbles \slice, \third      /* b += d */
    unzip   \slice, \slice
.endm

.macro mix_even_distances slice, first, second
    add_nibbles \slice, \first      /* b += c, c += a */
    add_nibbles \slice, \second     /* d += c */
.endm

.macro mix_columns phase, slice
    .if     \phase == 0
    mix_odd_distances \slice, s0, s1, s2
    .elseif \phase == 1
    zip     \slice, \slice
    mix_even_distances \slice, s3, s4
    unzip   \slice, \slice
    .elseif \phase == 2
    mix_odd_distances \slice, s5, s6, s7
    .else
    mix_even_distances \slice, s8, a7
    .endif
.endm

#define SAVED s0, s1, s2, s3, s4, s5, s6, s7, s8

function skinny_rounds
    enter   0, SAVED
    lla     t0, skinny_mix_indices
    each_word lw, 0, t0, SAVED, a7
    each_word lw, 0, block, D, C, B, A
    unzip_pair D, C
    unzip_pair B, A
    unzip_pair D, B
    unzip_pair C, A
    .irp    slice, A, B, C, D
    unzip   \slice, \slice
    .endr

    all_rounds

    .irp    slice, A, B, C, D
    zip     \slice, \slice
    .endr
    zip_pair C, A
    zip_pair D, B
    zip_pair B, A
    zip_pair D, C
    each_word sw, 0, block, D, C, B, A
    leave   0, SAVED
    ret
end_function skinny_rounds

    .section .rodata.skinny_mix_indices, "a"
    .balign 4
skinny_mix_indices:                             /* positions of a, b, c, d; lags after ShiftRows */
    .word   0xff0167ff, 0x0321ffff, 0xffff67ff  /* 0, 1, 2, 3; 0, 1, 2, 3 */
    .word   0xffff7623, 0xff23ffff              /* 3, 0, 1, 2; 3, 1, 3, 1 */
    .word   0x23ffff45, 0x2103ffff, 0x23ffffff  /* 2, 3, 0, 1; 1, 0, 3, 2 */
    .word   0x57ff13ff, 0xfff7fff3              /* 1, 2, 3, 0; 2, 2, 2, 2 */
    .size   skinny_mix_indices, . - skinny_mix_indices
