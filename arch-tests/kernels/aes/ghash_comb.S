/* GHASH by Lopez and Dahab's comb: the same byte of all four words is looked up between two shifts
 * of the product, so that there are only three shifts. ghash.h has the state. */
#include "../common/asm.h"

#define STATE       a0
#define DATA        a1
#define END         a2
#define FACTOR      s0, s1, s2, s3
#define LOW         a3, a4, a5, a6      /* of the product; the sum, between blocks */
#define HIGH        a7, t0, t1, t2
#define ENTRY       t3, t4, t5, t6
#define MULTIPLES   16
#define TABLE_BYTES 256

/* Adds to four words of the product the multiple that the nibble at `bit` selects. */
.macro add_nibble word, bit, z0, z1, z2, z3
    .if \bit == 0
    slli    t6, \word, 4
    andi    t6, t6, 0xf0
    .elseif \bit == 4
    andi    t6, \word, 0xf0
    .else
    srli    t6, \word, \bit - 4
    andi    t6, t6, 0xf0
    .endif
    add     t6, t6, STATE
    each_word lw, (MULTIPLES + TABLE_BYTES * ((\bit / 4) % 2)), t6, ENTRY
    xor     \z0, \z0, t3
    xor     \z1, \z1, t4
    xor     \z2, \z2, t5
    xor     \z3, \z3, t6
.endm

.macro add_byte word, bit, product:vararg
    add_nibble \word, \bit, \product
    add_nibble \word, (\bit + 4), \product
.endm

.macro add_bytes bit
    add_byte s0, \bit, a3, a4, a5, a6
    add_byte s1, \bit, a4, a5, a6, a7
    add_byte s2, \bit, a5, a6, a7, t0
    add_byte s3, \bit, a6, a7, t0, t1
.endm

/* Shifts the words, which are named from the top down, left by a byte. */
.macro shift word, below, others:vararg
    slli    \word, \word, 8
    .ifnb \below
    srli    t3, \below, 24
    or      \word, \word, t3
    shift   \below, \others
    .endif
.endm

/* Adds word * (x^7 + x^2 + x + 1) to high:low. */
.macro reduce word, high, low
    xor     \low, \low, \word
    .irp    power, 1, 2, 7
    slli    t3, \word, \power
    xor     \low, \low, t3
    srli    t3, \word, 32 - \power
    xor     \high, \high, t3
    .endr
.endm

function ghash_blocks
    enter   0, FACTOR
    each_word lw, 0, STATE, LOW
    slli    END, a2, 4
    add     END, END, DATA
    .balign 4
1:  each_word lw, 0, DATA, ENTRY
    .irp    word, ENTRY
    brev8   \word, \word
    .endr
    xor     s0, a3, t3
    xor     s1, a4, t4
    xor     s2, a5, t5
    xor     s3, a6, t6
    .irp    word, LOW, HIGH
    li      \word, 0
    .endr
    add_bytes 24
    .irp    bit, 16, 8, 0
    shift   t2, t1, t0, a7, a6, a5, a4, a3
    add_bytes \bit
    .endr
    reduce  t2, a7, a6
    reduce  t1, a6, a5
    reduce  t0, a5, a4
    reduce  a7, a4, a3
    addi    DATA, DATA, 16
    bne     DATA, END, 1b
    each_word sw, 0, STATE, LOW
    leave   0, FACTOR
    ret
end_function ghash_blocks
