/* Start-up code and trap handlers. The simulator's memory starts as zeros, so .bss is left alone. */
#include "isecheck.h"

#define MSTATUS_XS_INITIAL  (1 << 15)
#define ILLEGAL_INSTRUCTION 2

        .section .isecheck.entry, "ax"
        .globl _start, isecheck_exit, isecheck_stop_on_trap
_start:
        la    t0, isecheck_stop_on_trap
        csrw  mtvec, t0
        /* RoCC instructions trap while XS is off. */
        li    t0, MSTATUS_XS_INITIAL
        csrs  mstatus, t0
        la    sp, isecheck_stack_top
        call  main
isecheck_exit:
        slti  x0, a0, ISECHECK_EXIT
1:      j     1b

        .balign 4
isecheck_stop_on_trap:
        slti  x0, x0, ISECHECK_UNHANDLED_TRAP
1:      j     1b

        .section .text.isecheck_skip_illegal, "ax"
        .globl isecheck_skip_illegal
        .balign 4
isecheck_skip_illegal:
        csrw  mscratch, t0
        csrr  t0, mcause
        addi  t0, t0, -ILLEGAL_INSTRUCTION
        beqz  t0, 1f
        slti  x0, x0, ISECHECK_UNHANDLED_TRAP
1:      ISECHECK_STORE t1, saved_t1, t0

        lui   t0, %hi(isecheck_illegal_count)
        lw    t1, %lo(isecheck_illegal_count)(t0)
        addi  t1, t1, 1
        sw    t1, %lo(isecheck_illegal_count)(t0)

        /* mtval holds the word. It is 4 bytes long if its two low bits are set, and otherwise 2. */
        csrr  t1, mtval
        srli  t0, t1, 1
        and   t1, t1, t0
        andi  t1, t1, 1
        slli  t1, t1, 1
        csrr  t0, mepc
        addi  t0, t0, 2
        add   t0, t0, t1
        csrw  mepc, t0

        ISECHECK_LOAD t1, saved_t1
        csrr  t0, mscratch
        mret

        .section .bss.isecheck_skip_illegal, "aw", @nobits
        .globl isecheck_illegal_count
        .balign 8
saved_t1:
        .zero 8
isecheck_illegal_count:
        .zero 4
