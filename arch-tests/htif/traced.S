/* On a simulator with the trace, the calls of isecheck.h stay hints, and isecheck reads them there. */
#include "isecheck.h"
#include "trace.h"

        /* 0x40000000 above that of the built-in core, as the program is. */
        .globl isecheck_input_address
        .set  isecheck_input_address, 0x88000000

        .option norelax
        .text
        .globl htif_before_main, htif_after_main, isecheck_exit
htif_before_main:
        lw    t0, isecheck_input_size + 8
        TRACE_START
        csrw  mcycle, zero
        /* Lock-step knows a register once the trace has shown a write to it. */
        mv    t0, ra
        mv    ra, t0
        lla   sp, htif_stack_top
        .irp  n, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
        li    x\n, 0
        .endr
        ret

htif_after_main:
isecheck_exit:
        /* RoCC may still be at work. */
        fence
        slti  x0, a0, ISECHECK_EXIT
1:      j     1b
