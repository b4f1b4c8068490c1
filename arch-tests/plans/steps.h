/* The steps of a test case. They need nothing of the test's environment. */
#ifndef ISECHECK_STEPS_H
#define ISECHECK_STEPS_H

/* The instruction under test, encoded from the Sail, so that any assembler will do. */
.macro TEST_WORD word
        .4byte \word
.endm

/* Lets all earlier results reach the register file. */
.macro TEST_SETTLE
        nop
        nop
        nop
.endm

/* Some assemblers pad code with zeros unless they are given the nop. */
.macro TEST_NEXT_LINE
        .balignl 64, 0x00000013
.endm

/* What follows shares a cache line, and so runs back to back. The nop takes the miss. */
.macro TEST_WINDOW
        TEST_NEXT_LINE
        nop
.endm

.macro TEST_LOAD register, pointer
#if __riscv_xlen == 64
        ld    \register, 0(\pointer)
#else
        lw    \register, 0(\pointer)
#endif
.endm

.macro TEST_STORE register, pointer
#if __riscv_xlen == 64
        sd    \register, 0(\pointer)
#else
        sw    \register, 0(\pointer)
#endif
.endm

/* Points at the value, in a cache line that nothing has touched. */
.macro TEST_DATA pointer, value
        .pushsection .data
        .balign 64
71:     .8byte \value
        .popsection
        lla   \pointer, 71b
.endm

.macro TEST_CACHED_DATA pointer, value
        TEST_DATA \pointer, \value
        TEST_LOAD zero, \pointer
        TEST_SETTLE
.endm

/* Sets the flag if a branch finds the two registers equal. */
.macro TEST_BRANCH_EQUAL flag, left, right
        bne   \left, \right, 72f
        li    \flag, 1
72:
.endm

/* Runs what follows TEST_JUMPED, and only then what precedes it. */
.macro TEST_JUMP_OVER transfer, target
        lla   \target, 74f
        TEST_WINDOW
        .ifc \transfer, branch
        beq   zero, zero, 74f
        .endif
        .ifc \transfer, jal
        j     74f
        .endif
        .ifc \transfer, jalr
        jr    \target
        .endif
73:
.endm

.macro TEST_JUMPED
        j     75f
74:
.endm

.macro TEST_JUMP_BACK
        j     73b
75:
.endm

/* Follows two words that TEST_JUMP_OVER skips for good. Loading them shows in the trace what they are. */
.macro TEST_SKIPPED first, second
74:     lla   \second, 73b
        lw    \first, 0(\second)
        lw    \second, 4(\second)
.endm

/* Takes hundreds of cycles, with no branch to train the predictor. */
.macro TEST_WAIT ones, one
        .rept 12
        divu  \ones, \ones, \one
        .endr
.endm

/* c.nop */
.macro TEST_HALFWORD
        .2byte 0x0001
.endm

/* The next instruction starts this many bytes into a cache line. */
.macro TEST_HALFWORDS_TO offset
        TEST_NEXT_LINE
        .rept \offset / 2
        TEST_HALFWORD
        .endr
.endm

#endif
