/* Loads, changes and stores xpair's state, also after a load that faults halfway and a reserved word. */
#define SIGUPD_COUNT 8
#include "riscv_arch_test.h"
#define NOTE(register) RVTEST_SIGUPD(x2, x5, x4, register, , )

RVTEST_BEGIN
        .option push
        .option arch, +zicsr
        lla   t0, trapped
        csrw  mtvec, t0
        /* The low bits of an address are ignored. */
        lla   a1, words + 3
        .4byte PAIR_LOAD
        li    a1, 0x800000f0
        .4byte PAIR_XOR_1
        NOTE(a0)
        li    a1, LAST_WORD
        .4byte PAIR_LOAD
        .4byte RESERVED
        mv    a1, x2
        .4byte PAIR_STORE
RVTEST_CODE_END

        .balign 4
trapped:
        csrr  t0, mcause
        NOTE(t0)
        csrr  t0, mepc
        addi  t0, t0, 4
        csrw  mepc, t0
        mret
        .option pop

RVTEST_DATA_BEGIN
        .balign 4
words:  .4byte 0x11111111, 0x22222222
RVTEST_SIG_SETUP
