/* The AES of bitsliced.h, in assembly. The S-box takes every register but a0, a2 and ra. */
#include "../common/asm.h"
#include "../common/rotate.h"
#include "../common/shuffle.h"
#include "bitsliced.h"

#define X0 a3
#define X1 a4
#define X2 a5
#define X3 a6
#define X4 a7
#define X5 t0
#define X6 t1
#define X7 t2
#define PLANES X0, X1, X2, X3, X4, X5, X6, X7
/* What a transposition makes of them: the columns of the first block, then those of the second. */
#define COLUMNS X0, X2, X4, X6, X1, X3, X5, X7

#define KEYS a2
#define CALLEE_SAVED ra, s0, s1, s2, s3, s4, s5, s6, s7, s8, s9, s10, s11

/* Scratch of the S-box. */
#define P1 s0
#define P4 s1
#define P5 s2
#define P6 s3
#define P7 s4
#define P8 s5
#define Q0 s6
#define Q1 s7
#define Q3 s8
#define Q5 s9
#define Q6 s10
#define Q7 s11
#define Q8 t3
#define G1 t4
#define G2 t5
#define V  t6
#define W  a1

/* The same registers, between S-boxes. */
#define OTHERS s0, s1, s2, s3, s4, s5, s6, s7
#define MOVED  t3
#define MASK   t4
#define MASK2  t5
#define TEMP   a1

#define XOR(to, a, b) xor to, a, b;
#define AND(to, a, b) and to, a, b;

.macro sub_bytes
#include "sbox_gates.h"
.endm

/* Expands `action number, plane, other, arguments` for each plane, with one of OTHERS for each. */
.macro each_plane action, arguments:vararg
    \action 0, X0, s0, \arguments
    \action 1, X1, s1, \arguments
    \action 2, X2, s2, \arguments
    \action 3, X3, s3, \arguments
    \action 4, X4, s4, \arguments
    \action 5, X5, s5, \arguments
    \action 6, X6, s6, \arguments
    \action 7, X7, s7, \arguments
.endm

.macro swap_pairs distance, high, low, rest:vararg
    swap_bits \high, \low, MASK, \distance, TEMP
    .ifnb \rest
    swap_pairs \distance, \rest
    .endif
.endm

.macro transpose
    li      MASK, 0x55555555
    swap_pairs 1, X0, X1, X2, X3, X4, X5, X6, X7
    li      MASK, 0x33333333
    swap_pairs 2, X0, X2, X1, X3, X4, X6, X5, X7
    li      MASK, 0x0f0f0f0f
    swap_pairs 4, X0, X4, X1, X5, X2, X6, X3, X7
.endm

.macro swap_columns mask, distance
    li      MASK, \mask
    .irp    plane, PLANES
    swap_bits \plane, \plane, MASK, \distance, TEMP
    .endr
.endm

.macro shift_rows times
    .if \times == 1
    swap_columns FAR_COLUMNS_1, 4
    .elseif \times == 2
    swap_columns FAR_COLUMNS_2, 4
    .elseif \times == 3
    swap_columns FAR_COLUMNS_3, 4
    .endif
    .if \times % 2
    swap_columns NEAR_COLUMNS, 2
    .endif
.endm

/* Puts in each place the byte that is so many rows below it, and columns to its right. */
.macro neighbour to, from, rows, columns, wrapping
    rotate_left \to, \from, (32 - 8 * \rows), TEMP
    .if \columns
    and     TEMP, \to, \wrapping
    xor     \to, \to, TEMP
    srli    \to, \to, 2 * \columns
    slli    TEMP, TEMP, 8 - 2 * \columns
    or      \to, \to, TEMP
    .endif
.endm

/* With b the byte below a, and d = a + b, the new byte is 2d + b + the d of two rows below.
 * First b goes to `other`, and d to the plane. */
.macro find_differences number, plane, other, lag
    neighbour \other, \plane, 1, \lag, MASK
    xor     \plane, \plane, \other
.endm

.macro add_differences number, plane, other, lag
    neighbour MOVED, \plane, 2, (2 * \lag % 4), MASK2
    xor     \other, \other, MOVED
    xor_nth \other, \other, (\number - 1), PLANES
    .if (0x1b >> \number) & 1
    xor     \other, \other, X7
    .endif
.endm

.macro add_other number, plane, other, unused:vararg
    xor     \plane, \plane, \other
.endm

.macro add_key round
    each_word lw, 32 * \round, KEYS, OTHERS
    each_plane add_other
.endm

.macro mix_and_add_key round, lag
    .if \lag
    li      MASK, FIRST_COLUMNS(\lag)
    .endif
    .if \lag % 2
    li      MASK2, FIRST_COLUMNS(2)
    .endif
    each_plane find_differences, \lag
    each_plane add_differences, \lag
    each_word lw, 32 * \round, KEYS, PLANES
    each_plane add_other
.endm

/* The loop is four rounds long, and ends halfway through its third turn. ra has the last keys. */
function aes128_encrypt
    enter   0, CALLEE_SAVED
    each_word lw, 0, a1, COLUMNS
    transpose
    add_key 0
    addi    ra, KEYS, 32 * 8
    .balign 4
1:  sub_bytes
    mix_and_add_key 1, 1
    sub_bytes
    beq     KEYS, ra, 2f
    mix_and_add_key 2, 2
    sub_bytes
    mix_and_add_key 3, 3
    sub_bytes
    mix_and_add_key 4, 0
    addi    KEYS, KEYS, 32 * 4
    j       1b
2:  add_key 2
    shift_rows 2
    transpose
    each_word sw, 0, a0, COLUMNS
    leave   0, CALLEE_SAVED
    ret
end_function aes128_encrypt

/* Adds the last column of the substituted plane, a row up, to the first column of the key in `other`.
 * Then each column gets those before it. */
.macro chain_columns number, plane, other, unused:vararg
    rotate_left \plane, \plane, (32 - 8 - 6), TEMP
    and     \plane, \plane, MOVED
    xor     \plane, \plane, \other
    slli    TEMP, \plane, 2
    and     TEMP, TEMP, MASK
    xor     \plane, \plane, TEMP
    slli    TEMP, \plane, 4
    and     TEMP, TEMP, MASK2
    xor     \plane, \plane, TEMP
.endm

/* From the key in the planes, the next one, less its round constant and the constant of the S-box. */
function aes128_next_key
    each_word sw, 0, sp, PLANES
    sub_bytes
    each_word lw, 0, sp, OTHERS
    li      MOVED, FIRST_COLUMNS(1)
    not     MASK, MOVED
    li      MASK2, ~FIRST_COLUMNS(2)
    each_plane chain_columns
    ret
end_function aes128_next_key

/* Flips the bits of `mask` in each plane whose bit of `byte` is set. */
.macro add_byte number, plane, other, byte, mask
    .if (\byte >> \number) & 1
    xori    \plane, \plane, \mask
    .endif
.endm

function aes128_expand_key
    enter   32, CALLEE_SAVED
    each_word lw, 0, a0, X0, X2, X4, X6
    each_word lw, 0, a0, X1, X3, X5, X7
    transpose
    each_word sw, 0, a0, PLANES
    .set    .Lround, 0
    .irp    constant, 0x01, 0x02, 0x04, 0x08, 0x10, 0x20, 0x40, 0x80, 0x1b, 0x36
    .set    .Lround, .Lround + 1
    .set    .Ltimes, (12 - .Lround) % 4
    call    aes128_next_key
    each_plane add_byte, \constant, 0xff
    .if .Ltimes
    each_word sw, 0, sp, PLANES
    shift_rows .Ltimes
    .endif
    each_word sw, 32 * .Lround, a0, PLANES
    .if .Lround < 10
    .if .Ltimes
    each_word lw, 0, sp, PLANES
    .endif
    each_plane add_byte, SBOX_CONSTANT, -1
    .endif
    .endr
    leave   32, CALLEE_SAVED
    ret
end_function aes128_expand_key
