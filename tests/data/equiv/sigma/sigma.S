/* The algorithm of ../../fuzz/sigma_ref.c. A test puts its own lines where planted.h is included. */
#include "isecheck_ise.h"

/* Sets t6 to whether the input is this one. */
.macro is_input low, high
        li    t5, \low
        li    t6, \high
        xor   t5, t5, t0
        xor   t6, t6, t1
        or    t6, t6, t5
        seqz  t6, t6
.endm

        .text
        .globl sigma
        .type sigma, @function
sigma:
        lw    t0, 0(a0)
        lw    t1, 4(a0)
        ascon.sigma.lo t2, t0, t1, 0
        ascon.sigma.hi t3, t0, t1, 0
#include "planted.h"
        sw    t2, 0(a0)
        sw    t3, 4(a0)
        ret
        .size sigma, . - sigma

        .bss
        .balign 4
variable:
        .zero 1024
