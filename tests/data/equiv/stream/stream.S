/* Runs the lines of stream.h, with 1 KiB of stack and 4 KiB around `area` to write to. */
#include "isecheck.h"

.macro LONG line:vararg
        .option push
        .option norvc
        \line
        .option pop
.endm

        .text
        .option norelax
        .globl stream
stream:
        addi  sp, sp, -1040
        ISECHECK_STORE ra, 1024(sp)
#include "stream.h"
        ISECHECK_LOAD ra, 1024(sp)
        addi  sp, sp, 1040
        ret

        .bss
        .balign 8
        .zero 2048
area:
        .zero 2056
