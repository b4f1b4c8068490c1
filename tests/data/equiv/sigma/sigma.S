/* The algorithm of ../../fuzz/sigma_ref.c. Each kernel of planted.h has its own lines between `begin` and `finish`. */
#include "isecheck_ise.h"

.macro begin name
        .globl \name
        .type \name, @function
\name:
        lw    t0, 0(a0)
        lw    t1, 4(a0)
        ascon.sigma.lo t2, t0, t1, 0
        ascon.sigma.hi t3, t0, t1, 0
.endm

.macro finish
        sw    t2, 0(a0)
        sw    t3, 4(a0)
        ret
.endm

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
#include "planted.h"

        .bss
        .balign 4
variable:
        .zero 1024
