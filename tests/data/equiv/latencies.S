/* Runs each of MNEMONICS twice on each pair of OPERANDS, and ends with a misaligned load. */
#include "isecheck.h"

        .text
        .option norvc
        .globl main
main:
        .irp  name, MNEMONICS
        li    t2, 2
1:      la    t0, operands
        la    t1, operands_end
        .balign 64
2:      ISECHECK_LOAD a0, 0(t0)
        ISECHECK_LOAD a1, ISECHECK_XBYTES(t0)
        xor   a2, a0, a1
        xor   a2, a2, a1
timed_\name:
        \name a2, a0, a1
        xor   a2, a2, a1
        addi  t0, t0, 2 * ISECHECK_XBYTES
        bne   t0, t1, 2b
        addi  t2, t2, -1
        bnez  t2, 1b
        .endr
        lw    a0, -7(t0)
        li    a0, 0
        ret

        .data
        .balign 8
operands:
#if __riscv_xlen == 64
        .8byte OPERANDS
#else
        .4byte OPERANDS
#endif
operands_end:
