/* Asks for the trace and ends, in instructions that RV32 and RV64 share. */
#include "isecheck.h"
#include "trace.h"

        .option norelax
        .option norvc
        .section .htif.entry, "ax"
        .globl _start, tohost, fromhost
_start:
        li    t0, 1000
        TRACE_START
        slti  x0, x0, ISECHECK_EXIT
        li    t0, 1
        sw    t0, tohost, t1
1:      j     1b

        .section .htif, "aw"
        .balign 64
tohost:
        .zero 64
fromhost:
        .zero 8
