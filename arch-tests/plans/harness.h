/* The frame of a self-checking test. The exit code is 0, or the number of the case that failed.
 * The frame keeps no register for itself: each case names one that it can spare. */
#ifndef ISECHECK_HARNESS_H
#define ISECHECK_HARNESS_H

#include "steps.h"

#define ILLEGAL_INSTRUCTION 2

.macro TEST_PROGRAM_BEGIN
        /* With the base ISA alone, `li` never turns into an instruction under test. */
#if __riscv_xlen == 64
        .option arch, rv64im_zicsr
#else
        .option arch, rv32im_zicsr
#endif
        .option norelax
        .text
        .balign 64
        .globl main
main:
.endm

.macro TEST_PROGRAM_END
        li    a0, 0
        tail  isecheck_exit
.endm

/* A program for an ISE with state is run several times from reset, with the run's number as the first
 * word of its input. A `tail` for each run follows. */
.macro TEST_CHOOSE_RUN
        lla   t0, isecheck_input
        lw    t0, 0(t0)
        slli  t0, t0, 3
        lla   t1, 87f
        add   t0, t0, t1
        jr    t0
87:
.endm

/* This hint shows in the trace where each case begins. */
.macro TEST_CASE number
        lui   zero, \number
.endm

/* The branch is not taken in a passing run, which keeps the predictor from hiding a shadow. */
.macro TEST_EXPECT register, value, spare
        li    \spare, \value
        bne   \register, \spare, 81f
.endm

.macro TEST_CASE_END number
        j     82f
81:     li    a0, \number
        tail  isecheck_exit
82:
.endm

/* Leaves mcause in t3 and mepc in t4, and goes on at t6. */
.macro TEST_TRAP_HANDLER
        lla   t3, 83f
        csrw  mtvec, t3
        j     84f
        /* Ibex ignores the low bits of mtvec. */
        .balignl 256, 0x00000013
83:     csrr  t3, mcause
        csrr  t4, mepc
        csrw  mepc, t6
        mret
84:
.endm

.macro TEST_ILLEGAL word
        li    t3, -1
        lla   t6, 86f
85:     TEST_WORD \word
86:     TEST_EXPECT t3, ILLEGAL_INSTRUCTION, t5
        lla   t5, 85b
        bne   t4, t5, 81f
.endm

#endif
