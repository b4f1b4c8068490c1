/* The target macros that riscv-arch-test 3 asks for. One ELF file serves Rocket and Spike:
 * the calls to the simulator are hints, which Spike steps over on its way to `tohost`. */
#ifndef ISECHECK_MODEL_TEST_H
#define ISECHECK_MODEL_TEST_H

#include "isecheck.h"

.macro ISECHECK_OFFICIAL_HALT
        lla   t0, begin_signature
        lla   t1, end_signature
91:     lw    t2, 0(t0)
        slti  x0, t2, ISECHECK_PUT32
        addi  t0, t0, 4
        bltu  t0, t1, 91b
        slti  x0, x0, ISECHECK_EXIT
        li    t2, 1
        sw    t2, tohost, t0
92:     j     92b
.endm

.macro ISECHECK_OFFICIAL_DATA
        .balign 64
        .globl tohost, fromhost, begin_signature, end_signature
tohost:
        .8byte 0
        .balign 64
fromhost:
        .8byte 0
        .balign 64
begin_signature:
.endm

#define RVMODEL_BOOT       .globl main; main:
#define RVMODEL_HALT       ISECHECK_OFFICIAL_HALT;
#define RVMODEL_DATA_BEGIN ISECHECK_OFFICIAL_DATA;
#define RVMODEL_DATA_END   .balign 16; end_signature:

/* The signature is the whole verdict, and this core has no interrupts. */
#define RVMODEL_IO_INIT
#define RVMODEL_IO_WRITE_STR(scratch, text)
#define RVMODEL_IO_CHECK()
#define RVMODEL_IO_ASSERT_GPR_EQ(scratch, register, value)
#define RVMODEL_SET_MSW_INT
#define RVMODEL_CLEAR_MSW_INT
#define RVMODEL_CLEAR_MTIMER_INT
#define RVMODEL_CLEAR_MEXT_INT

#endif
