/* The 18 rounds of Keccak-f[200] in assembly, with a register for each lane.
 *
 * A word holds four lanes in such a way that rotating it by BIT_STRIDE rotates each by one. The
 * including file defines BIT_STRIDE, and BIT_ZERO, the word's bits that are bit 0 of a lane. */
#ifndef KECCAK_F200_ROUNDS_H
#define KECCAK_F200_ROUNDS_H

#include "../common/asm.h"
#include "steps.h"

#define ROW0 s0, s1, a1, a2, a3
#define ROW1 a6, a7, s2, s3, s4
#define ROW2 s5, s6, s7, s8, s9
#define ROW3 s10, s11, t0, t1, t2
#define ROW4 t3, t4, t5, t6, ra
#define LANES ROW0, ROW1, ROW2, ROW3, ROW4
#define CALLEE_SAVED ra, s0, s1, s2, s3, s4, s5, s6, s7, s8, s9, s10, s11

/* That leaves three registers, a0, a4 and a5, so the rest is in the frame. */
#define PARITY(x)     (4 * (x))(sp)
#define NEXT_CONSTANT 20(sp)
#define STATE_POINTER 24(sp)
#define LOCALS        28

.macro parity to, l0, l1, l2, l3, l4
    xor     \to, \l0, \l1
    .irp    lane, \l2, \l3, \l4
    xor     \to, \to, \lane
    .endr
.endm

/* Applies theta to a column, given the parities on each side. `left` is lost, and `spare` gets the
 * parity of column `fetch`, early enough that the load does not stall. */
.macro add_effect left, right, spare, fetch, lanes:vararg
    apply_rotated xor, \left, \left, \right, BIT_STRIDE, \spare
    .if \fetch >= 0
    lw      \spare, PARITY(\fetch)
    .endif
    .irp    lane, \lanes
    xor     \lane, \lane, \left
    .endr
.endm

#define COLUMN0 s0, a6, s5, s10, t3
#define COLUMN1 s1, a7, s6, s11, t4
#define COLUMN2 a1, s2, s7, t0, t5
#define COLUMN3 a2, s3, s8, t1, t6
#define COLUMN4 a3, s4, s9, t2, ra

/* In steps of two columns, one's right parity is the next one's left. */
.macro theta
    parity  a0, COLUMN0
    sw      a0, PARITY(0)
    parity  a0, COLUMN2
    sw      a0, PARITY(2)
    parity  a0, COLUMN3
    sw      a0, PARITY(3)
    parity  a0, COLUMN4
    sw      a0, PARITY(4)
    parity  a4, COLUMN1
    add_effect a0, a4, a5,  3, COLUMN0
    add_effect a4, a5, a0,  0, COLUMN2
    add_effect a5, a0, a4,  2, COLUMN4
    add_effect a0, a4, a5,  4, COLUMN1
    add_effect a4, a5, a0, -1, COLUMN3
.endm

/* Each register gets the next one's lane, rotated as rho does at step .Lt, which counts down. */
.macro move_lanes to, from, rest:vararg
    .set    .Lamount, BIT_STRIDE * (((.Lt + 1) * (.Lt + 2) / 2) % 8)
    rotate_left \to, \from, .Lamount, a5
    .set    .Lt, .Lt - 1
    .ifnb \rest
    move_lanes \from, \rest
    .endif
.endm

/* Goes backwards along the cycle of pi. Lane 1 is both of its ends, so its value waits in a0. */
.macro rho_and_pi
    .set    .Lt, 23
    move_lanes a0, a7, s4, t5, s9, t3, a1, s7, s8, t2, t6, s10, a3
    move_lanes a3, ra, t4, s3, s11, a6, a2, t1, t0, s6, s2, s5, s1
    mv      s1, a0
.endm

.macro chi y, l0, l1, l2, l3, l4
    chi_term a4, 3, \y, \l4, \l0
    chi_term a5, 4, \y, \l0, \l1
    chi_term a0, 0, \y, \l1, \l2
    xor     \l0, \l0, a0
    chi_term a0, 1, \y, \l2, \l3
    xor     \l1, \l1, a0
    chi_term a0, 2, \y, \l3, \l4
    xor     \l2, \l2, a0
    xor     \l3, \l3, a4
    xor     \l4, \l4, a5
.endm

.macro complement_lanes
    .set    .Llane, 0
    .irp    lane, LANES
    .if IS_COMPLEMENTED(.Llane)
    not     \lane, \lane
    .endif
    .set    .Llane, .Llane + 1
    .endr
.endm

.macro all_rounds
    complement_lanes
    la      a0, round_constants
    .balign 4
1:  sw      a0, NEXT_CONSTANT
    theta
    rho_and_pi
    chi     0, ROW0
    chi     1, ROW1
    chi     2, ROW2
    chi     3, ROW3
    chi     4, ROW4
    lw      a0, NEXT_CONSTANT
    lw      a4, 0(a0)
    la      a5, round_constants + 4 * 18
    addi    a0, a0, 4
    xor     s0, s0, a4
    bne     a0, a5, 1b
    complement_lanes
.endm

    .section .rodata.keccak_f200_constants, "a", @progbits
    .balign 4
round_constants:
    .set    .Llfsr, 1
    .rept   18
    next_round_constant
    .set    .Lword, 0
    .irp    j, 0, 1, 2, 3
    .set    .Lword, .Lword | ((((.Lrc >> \j) & 1) * BIT_ZERO) << (BIT_STRIDE * ((1 << \j) - 1)))
    .endr
    .word   .Lword
    .endr

#endif
