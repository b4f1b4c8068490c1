/* Calls isecheck_target inside a measured region, and sets bit n of isecheck_clobbered if that does
 * not preserve xn. It leaves a0..a7 and the stack alone, so it fits a function of any signature. */
#include "isecheck.h"

/* gp, tp and s0..s11 */
#define PRESERVED 3, 4, 8, 9, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27
#define SLOT(n)   (n) * ISECHECK_XBYTES(t0)

/* Differs for each register, and is no address or small number that a function might leave there. */
.macro mark register, n
        li    \register, 0x1d2c3b4a + \n * 0x01030507
#if __riscv_xlen == 64
        slli  t4, \register, 33
        xor   \register, \register, t4
#endif
.endm

.macro note_if_different n
        xor   t1, t1, x\n
        snez  t1, t1
        slli  t1, t1, \n
        or    t2, t2, t1
        ISECHECK_LOAD x\n, SLOT(\n)
.endm

        .section .text.isecheck_trampoline, "ax"
        .globl isecheck_trampoline
        .type isecheck_trampoline, @function
        .balign 4
isecheck_trampoline:
        la    t0, saved
        .irp  n, 1, 2, PRESERVED
        ISECHECK_STORE x\n, SLOT(\n)
        .endr
        .irp  n, PRESERVED
        mark  x\n, \n
        .endr
        ISECHECK_LOAD t1, isecheck_target
        lw    t2, isecheck_reply_number
        /* On Rocket, this empties the data cache as well as the instruction cache. */
        lw    t3, isecheck_cold
        beqz  t3, 1f
        fence.i
1:

        /* Aligned, so that a figure does not depend on where the linker puts this. */
        .balign 64
        .option push
        .option norvc
        slti  x0, t2, ISECHECK_BEGIN
        jalr  t1
        slti  x0, x0, ISECHECK_END
        .option pop

        la    t0, saved
        li    t2, 0
        ISECHECK_LOAD t1, SLOT(2)
        note_if_different 2
        .irp  n, PRESERVED
        mark  t1, \n
        note_if_different \n
        .endr
        ISECHECK_LOAD ra, SLOT(1)
        sw    t2, isecheck_clobbered, t0
        ret
        .size isecheck_trampoline, . - isecheck_trampoline

        .section .bss.isecheck_trampoline, "aw", @nobits
        .balign 8
saved:
        .zero 28 * ISECHECK_XBYTES
