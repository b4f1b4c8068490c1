/* SPARKLE-384, unrolled: 30 instructions a step with the ISE, 138 with Zbkb, and 224 with
 * neither (PLAIN). */
#include "../common/asm.h"
#include "../common/fused.h"
#include "../common/rotate.h"
#include "registers.h"

#define STATE X0, Y0, X1, Y1, X2, Y2, X3, Y3, X4, Y4, X5, Y5

#ifdef USE_ISE
#include "isecheck_ise.h"

#define CALLEE_SAVED SPARE_Y

.macro load_constants
.endm

.macro add_constant index
    sparkle.rcon Y0, Y0, \index
.endm

.macro alzette index, to_x, to_y, x, y
    sparkle.whole.enci.x \to_x, \x, \y, \index
    sparkle.whole.enci.y \to_y, \x, \y, \index
.endm

.macro ell_of_sum to, a, b, c
    xor     \to, \a, \b
    sparkle.ell \to, \to, \c
.endm

#else

#define CALLEE_SAVED SPARE_Y, TEMP, C0, C1, C2, C3, C4, C5

.macro load_constants
    li      C0, 0xb7e15162
    li      C1, 0xbf715880
    li      C2, 0x38b4da56
    li      C3, 0x324e7738
    li      C4, 0xbb1185eb
    li      C5, 0x4f7c7b57
.endm

/* No box has the last two constants, so they have no register. */
.macro add_constant index
    .if \index == 6
    li      TEMP, 0xcfbfa1c8
    .elseif \index == 7
    li      TEMP, 0xc2b3293d
    .endif
    xor_nth Y0, Y0, \index, C0, C1, C2, C3, C4, C5, TEMP, TEMP
.endm

.macro alzette_round index, to_x, to_y, x, y, y_rotation, x_rotation
#ifdef PLAIN
    apply_rotated add, \to_x, \x, \y, ((32 - \y_rotation) % 32), TEMP
    apply_rotated xor, \to_y, \y, \to_x, (32 - \x_rotation), TEMP
#else
    .if \y_rotation
    rori    TEMP, \y, \y_rotation
    add     \to_x, \x, TEMP
    .else
    add     \to_x, \x, \y
    .endif
    xor_ror TEMP, \to_y, \y, \to_x, \x_rotation
#endif
    xor_nth \to_x, \to_x, \index, C0, C1, C2, C3, C4, C5
.endm

.macro alzette index, to_x, to_y, x, y
    alzette_round \index, \to_x, \to_y, \x,    \y,    31, 24
    alzette_round \index, \to_x, \to_y, \to_x, \to_y, 17, 17
    alzette_round \index, \to_x, \to_y, \to_x, \to_y,  0, 31
    alzette_round \index, \to_x, \to_y, \to_x, \to_y, 24, 16
.endm

.macro ell_of_sum to, a, b, c
    xor_three \to, \a, \b, \c
#ifdef USE_ATOMIC
    crisax.shiftlxor \to, \to, \to, 16
#else
    slli    TEMP, \to, 16
    xor     \to, \to, TEMP
#endif
#ifdef PLAIN
    srli    \to, \to, 16
    or      \to, \to, TEMP
#else
    rori    \to, \to, 16
#endif
.endm

#endif

/* One word of each branch of the new left half. Those of branches 0 and 1 hold the old right
 * half's, and that of branch 2 holds the value of ell that all three need. */
.macro feistel w0, w1, w2, w3, w4, w5, spare
    xor_three \w0, \w0, \w2, \w4
    xor_three \w1, \w1, \w2, \w5
    xor_three \w2, \w2, \spare, \w3
.endm

/* Each box writes to where the linear layer would move its branch, so nothing is copied. */
.macro steps numbers:vararg
    .irp    number, \numbers
    add_constant (\number%8)
    .if \number
    xori    Y1, Y1, \number
    .endif
    alzette 3, SPARE_X, SPARE_Y, X3, Y3
    alzette 0, X3, Y3, X0, Y0
    alzette 4, X0, Y0, X4, Y4
    alzette 1, X4, Y4, X1, Y1
    alzette 5, X1, Y1, X5, Y5
    alzette 2, X5, Y5, X2, Y2
    ell_of_sum X2, Y3, Y4, Y5
    ell_of_sum Y2, X3, X4, X5
    feistel X0, X1, X2, X3, X4, X5, SPARE_X
    feistel Y0, Y1, Y2, Y3, Y4, Y5, SPARE_Y
    .endr
.endm

/* The slim permutation. See ../common/pinned.h for the calling convention. */
function sparkle_first_7_steps
    load_constants
    steps   0, 1, 2, 3, 4, 5, 6
    jr      t0
end_function sparkle_first_7_steps

/* Completes the big permutation. Call it straight after the above, whose constants it uses. */
function sparkle_last_4_steps
    steps   7, 8, 9, 10
    jr      t0
end_function sparkle_last_4_steps

/* void sparkle384_11(uint32_t state[12]) */
function sparkle384_11
    enter   0, CALLEE_SAVED
    each_word lw, 0, a0, STATE
    jal     t0, sparkle_first_7_steps
    jal     t0, sparkle_last_4_steps
    each_word sw, 0, a0, STATE
    leave   0, CALLEE_SAVED
    ret
end_function sparkle384_11
