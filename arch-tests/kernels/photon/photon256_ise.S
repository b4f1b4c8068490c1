/* PHOTON-256 with its ISE, on a word for each column: 66 instructions a round. */
#include "../common/asm.h"
#include "constants.h"
#include "isecheck_ise.h"

/* Rounds go back and forth between two sets of registers. */
#define EVEN      a1, a2, a3, a4, a5, a6, a7, t0
#define ODD       t1, t2, t3, t4, t5, t6, s0, s1
#define CONSTANT  s2
#define CONSTANTS s3
#define SAVED     s0, s1, s2, s3
#define UNROLL    4

/* ShiftRows costs nothing: row i of the new column is read from the i-th old column after it. */
.macro column to, first, others:vararg
    photon.step \to, zero, \first, 0
    .set    .Lrow, 1
    .irp    from, \others
    photon.step \to, \to, \from, .Lrow
    .set    .Lrow, .Lrow + 1
    .endr
.endm

/* Loads the next round's constant early, so that the load does not stall. */
.macro round x0, x1, x2, x3, x4, x5, x6, x7, y0, y1, y2, y3, y4, y5, y6, y7
    xor     \x0, \x0, CONSTANT
    .set    .Lnext_constant, .Lnext_constant + 4
    lw      CONSTANT, .Lnext_constant(CONSTANTS)
    column  \y0, \x0, \x1, \x2, \x3, \x4, \x5, \x6, \x7
    column  \y1, \x1, \x2, \x3, \x4, \x5, \x6, \x7, \x0
    column  \y2, \x2, \x3, \x4, \x5, \x6, \x7, \x0, \x1
    column  \y3, \x3, \x4, \x5, \x6, \x7, \x0, \x1, \x2
    column  \y4, \x4, \x5, \x6, \x7, \x0, \x1, \x2, \x3
    column  \y5, \x5, \x6, \x7, \x0, \x1, \x2, \x3, \x4
    column  \y6, \x6, \x7, \x0, \x1, \x2, \x3, \x4, \x5
    column  \y7, \x7, \x0, \x1, \x2, \x3, \x4, \x5, \x6
.endm

function photon256
    enter   0, SAVED
    la      CONSTANTS, photon_constants
    lw      CONSTANT, 0(CONSTANTS)
    each_word lw, 0, a0, EVEN
    .balign 4
1:  .set    .Lnext_constant, 0
    .rept   UNROLL / 2
    round   EVEN, ODD
    round   ODD, EVEN
    .endr
    addi    CONSTANTS, CONSTANTS, 4 * UNROLL
    bnez    CONSTANT, 1b
    each_word sw, 0, a0, EVEN
    leave   0, SAVED
    ret
end_function photon256

    .section .rodata.photon_constants, "a", @progbits
    .balign 4
photon_constants:
    .irp    constant, ROUND_CONSTANTS
    .word   (\constant * 0x11111111) ^ ROW_CONSTANTS
    .endr
    .word   0                           /* ends the loop */
