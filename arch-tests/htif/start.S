/* Start-up code and trap entry of a bare program under HTIF. */
#if __riscv_xlen == 64
#define LOAD  ld
#define STORE sd
#else
#define LOAD  lw
#define STORE sw
#endif
#define SLOT(n)            (n) * (__riscv_xlen / 8)(sp)
#define FRAME_BYTES        36 * (__riscv_xlen / 8)
#define MSTATUS_XS_INITIAL (1 << 15)
/* All but x0, sp and t0. */
#define OTHERS 1, 3, 4, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31

        .option norelax
        .section .htif.entry, "ax"
        .globl _start
_start:
        csrr  t0, mhartid
1:      bnez  t0, 1b
        lla   t0, frame
        csrw  mscratch, t0
        lla   t0, trap_entry
        csrw  mtvec, t0
        csrw  mie, zero
        /* RoCC instructions trap while XS is off. */
        li    t0, MSTATUS_XS_INITIAL
        csrs  mstatus, t0
        lla   sp, htif_stack_top
        call  htif_before_main
        call  main
        tail  htif_after_main

        .weak htif_before_main, htif_after_main
htif_before_main:
        ret
htif_after_main:
        tail  htif_exit

        .balign 64
trap_entry:
        csrrw sp, mscratch, sp
        STORE t0, SLOT(5)
        csrr  t0, mcycle
        STORE t0, SLOT(32)
        csrr  t0, minstret
        STORE t0, SLOT(33)
        .irp  n, 0, OTHERS
        STORE x\n, SLOT(\n)
        .endr
        /* If the handler itself traps, that trap finds a frame too. */
        csrrw t0, mscratch, sp
        STORE t0, SLOT(2)
        mv    a0, sp
        call  htif_trap
        .irp  n, OTHERS
        LOAD  x\n, SLOT(\n)
        .endr
        csrr  t0, minstret
        STORE t0, SLOT(35)
        csrr  t0, mcycle
        STORE t0, SLOT(34)
        LOAD  t0, SLOT(5)
        LOAD  sp, SLOT(2)
        mret

        .section .noinit, "aw", @nobits
        .balign 64
        /* The handler's stack lies below its frame. */
        .zero 65536
frame:
        .zero FRAME_BYTES
