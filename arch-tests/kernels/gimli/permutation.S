/* Gimli, unrolled: 19 instructions for each column of a round, or 15 with USE_ZBKB. */
#include "../common/asm.h"
#include "../common/rotate.h"
#include "registers.h"

#define STATE X0, X1, X2, X3, Y0, Y1, Y2, Y3, Z0, Z1, Z2, Z3
#define CALLEE_SAVED TURNED_X, TURNED_Y, CONSTANT

/* to = from ^ ((left op right) << amount) */
.macro add_term to, from, op, left, right, amount
    \op     TEMP, \left, \right
    slli    TEMP, TEMP, \amount
    xor     \to, \from, TEMP
.endm

.macro sp_box x, y, z
    rotate_left TURNED_X, \x, 24, TEMP
    rotate_left TURNED_Y, \y, 9, TEMP
    add_term \x, \z, and, TURNED_X, TURNED_Y, 3
    xor     \x, \x, TURNED_Y
    add_term \y, TURNED_Y, or, TURNED_X, \z, 1
    xor     \y, \y, TURNED_X
    add_term TURNED_X, TURNED_X, and, TURNED_Y, \z, 2
    slli    \z, \z, 1
    xor     \z, \z, TURNED_X
.endm

.macro round x0, x1, x2, x3
    sp_box  \x0, Y0, Z0
    sp_box  \x1, Y1, Z1
    sp_box  \x2, Y2, Z2
    sp_box  \x3, Y3, Z3
.endm

/* The small swap follows the first round, and the big swap the third. Renaming does both, and
 * leaves row X reversed. */
.macro four_rounds number, x0, x1, x2, x3
    round   \x0, \x1, \x2, \x3
    xor     \x1, \x1, CONSTANT
    xori    \x1, \x1, \number
    round   \x1, \x0, \x3, \x2
    round   \x1, \x0, \x3, \x2
    round   \x3, \x2, \x1, \x0
.endm

/* See ../common/pinned.h for the calling convention. */
function gimli_rounds
    li      CONSTANT, 0x9e377900
    .irp    number, 24, 16, 8
    four_rounds \number, X0, X1, X2, X3
    four_rounds (\number - 4), X3, X2, X1, X0
    .endr
    jr      t0
end_function gimli_rounds

/* void gimli(uint32_t state[12]) */
function gimli
    enter   0, CALLEE_SAVED
    each_word lw, 0, a0, STATE
    jal     t0, gimli_rounds
    each_word sw, 0, a0, STATE
    leave   0, CALLEE_SAVED
    ret
end_function gimli
