/* PHOTON-256 with Zbkb and Zbkx, on a word for each row. Its tables are in registers. */
#include "../common/asm.h"
#include "../common/fused.h"
#include "constants.h"

#define ROWS        a1, a2, a3, a4, a5, a6, a7, t0
#define SCRATCH     t1
#define SUM         t2
#define EIGHTS      t3
#define SBOX        t4, t5              /* entries 0 to 7, then 8 to 15 */
#define TIMES_TWO   t6, s0
#define ONES        t6                  /* with crisax-atomic, in the place of that table */
#define TWOS        s0
#define CONSTANT    s1
#define CONSTANTS   s2
#define PAIR_EVEN   s3
#define PAIR_ODD    s4
#define SAVED       s0, s1, s2, s3, s4

.macro load_table low, high, low_entries, high_entries
    li      \low, \low_entries
    li      \high, \high_entries
.endm

/* xperm4 gives zero for an index above 7, so each half of a table answers for its own cells. */
.macro look_up cells, low, high
    xor     SCRATCH, \cells, EIGHTS
    xperm4  \cells, \low, \cells
    xperm4  SCRATCH, \high, SCRATCH
    or      \cells, \cells, SCRATCH
.endm

/* Doubles each cell in GF(16): a rotation, and the top bit is added to bit 1 as well. */
.macro double cells
#ifdef USE_ATOMIC
    crisax.xorrotgift SCRATCH, \cells, ONES, 3, 1
    crisax.shiftrxorand \cells, SCRATCH, \cells, TWOS, 2
#else
    look_up \cells, TIMES_TWO
#endif
.endm

/* AddConstant, SubCells and ShiftRows. */
.macro substitute_row row, index
    xor     \row, \row, CONSTANT
    .if \index > 0
    xori    \row, \row, (ROW_CONSTANTS >> (4 * \index)) & 15
    rori    \row, \row, 4 * \index
    .endif
    look_up \row, SBOX
.endm

/* One step of MixColumnsSerial: x0 = 2 x0 + 4 x1 + 2 x2 + 11 x3 + 2 x4 + 8 x5 + 5 x6 + 6 x7, by
 * Horner's rule. The sum x2 + x4 is x0 + x2 two steps later, so it is left in `pair` for that step,
 * which sets `reuse`. */
.macro mix x0, x1, x2, x3, x4, x5, x6, x7, pair, reuse
    xor     SUM, \x3, \x5
    double  SUM
    xor_three SUM, SUM, \x1, \x6
    xor     SUM, SUM, \x7
    double  SUM
    .if \reuse
    xor     \x0, \pair, \x4
    .else
    xor     \pair, \x2, \x4
    xor     \x0, \x0, \pair
    .endif
    xor_three \x0, \x0, SUM, \x3
    xor     \x0, \x0, \x7
    double  \x0
    xor_three \x0, \x0, \x3, \x6
.endm

.macro mix_columns x0, x1, x2, x3, x4, x5, x6, x7
    mix     \x0, \x1, \x2, \x3, \x4, \x5, \x6, \x7, PAIR_EVEN, 0
    mix     \x1, \x2, \x3, \x4, \x5, \x6, \x7, \x0, PAIR_ODD, 0
    mix     \x2, \x3, \x4, \x5, \x6, \x7, \x0, \x1, PAIR_EVEN, 1
    mix     \x3, \x4, \x5, \x6, \x7, \x0, \x1, \x2, PAIR_ODD, 1
    mix     \x4, \x5, \x6, \x7, \x0, \x1, \x2, \x3, PAIR_EVEN, 0
    mix     \x5, \x6, \x7, \x0, \x1, \x2, \x3, \x4, PAIR_ODD, 0
    mix     \x6, \x7, \x0, \x1, \x2, \x3, \x4, \x5, PAIR_EVEN, 1
    mix     \x7, \x0, \x1, \x2, \x3, \x4, \x5, \x6, PAIR_ODD, 1
.endm

function photon256
    enter   0, SAVED
    la      CONSTANTS, photon_constants
    lbu     CONSTANT, 0(CONSTANTS)
    each_word lw, 0, a0, ROWS
    li      EIGHTS, 0x88888888
    load_table SBOX, 0xda09b65c, 0x21748fe3
#ifdef USE_ATOMIC
    li      ONES, 0x11111111
    li      TWOS, 0x22222222
#else
    load_table TIMES_TWO, 0xeca86420, 0xdf9b5713
#endif
    .balign 4
1:  .set    .Lindex, 0
    .irp    row, ROWS
    substitute_row \row, .Lindex
    .set    .Lindex, .Lindex + 1
    .endr
    addi    CONSTANTS, CONSTANTS, 1
    lbu     CONSTANT, 0(CONSTANTS)
    mix_columns ROWS
    bnez    CONSTANT, 1b
    each_word sw, 0, a0, ROWS
    leave   0, SAVED
    ret
end_function photon256

    .section .rodata.photon_constants, "a", @progbits
photon_constants:
    .byte   ROUND_CONSTANTS, 0          /* zero ends the loop */
