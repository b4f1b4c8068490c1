/* Xoodoo[12] for RV32IMC, unrolled: 109 instructions a round.
 *
 * Chi needs no NOT. Plane A is kept complemented, and so is plane B in every second round. Theta does
 * not see that, since the effects of a complemented parity cancel. */
#include "../common/asm.h"
#include "../common/rotate.h"
#include "registers.h"

#define STATE A0, A1, A2, A3, B0, B1, B2, B3, C0, C1, C2, C3

/* What theta adds to the next column, from the parity of this one. */
.macro effect to, a, b, c
    xor     PARITY, \a, \b
    xor     PARITY, PARITY, \c
    rotate_left \to, PARITY, 5, ROTATED
    apply_rotated xor, \to, \to, PARITY, 14, ROTATED
.endm

/* Ends theta on a column, and rotates its lane of C for rho-west. */
.macro add_effect value, a, b, c
    xor     \a, \a, \value
    xor     \b, \b, \value
    xor     \c, \c, \value
    rotate_left \c, \c, 11, ROTATED
.endm

.macro add_term op, to, left, right
    \op     TEMP, \left, \right
    xor     \to, \to, TEMP
.endm

/* Chi, and the rotations of rho-east. On three bits, chi may use its own outputs, in any order.
 * In these orders each term has one complemented operand, and the OR flips b. */
.macro chi b_is_complemented, a, b, c
    .if \b_is_complemented
    add_term and, \a, \b, \c
    add_term or,  \b, \c, \a
    add_term and, \c, \a, \b
    .else
    add_term and, \c, \a, \b
    add_term or,  \b, \c, \a
    add_term and, \a, \b, \c
    .endif
    rotate_left \b, \b, 1, TEMP
    rotate_left \c, \c, 8, TEMP
.endm

/* Theta goes from right to left, so that each column is read before it changes. */
.macro round constant, odd, b0, b1, b2, b3, c0, c1, c2, c3
    effect  EFFECT0, A3, \b3, \c3
    effect  TEMP, A2, \b2, \c2
    add_effect TEMP, A3, \b3, \c3
    effect  TEMP, A1, \b1, \c1
    add_effect TEMP, A2, \b2, \c2
    effect  TEMP, A0, \b0, \c0
    add_effect TEMP, A1, \b1, \c1
    add_effect EFFECT0, A0, \b0, \c0
    xori    A0, A0, \constant
    chi     \odd, A0, \b3, \c0
    chi     \odd, A1, \b0, \c1
    chi     \odd, A2, \b1, \c2
    chi     \odd, A3, \b2, \c3
.endm

/* A round shifts B by one lane and C by two. Renaming does that, and four rounds undo it. */
.macro four_rounds first, second, third, fourth
    round   \first,  0, B0, B1, B2, B3, C0, C1, C2, C3
    round   \second, 1, B3, B0, B1, B2, C2, C3, C0, C1
    round   \third,  0, B2, B3, B0, B1, C0, C1, C2, C3
    round   \fourth, 1, B1, B2, B3, B0, C2, C3, C0, C1
.endm

.macro complement_plane_a
    .irp    lane, A0, A1, A2, A3
    not     \lane, \lane
    .endr
.endm

/* See ../common/pinned.h for the calling convention. */
function xoodoo_rounds
    complement_plane_a
    four_rounds 0x058, 0x038, 0x3c0, 0x0d0
    four_rounds 0x120, 0x014, 0x060, 0x02c
    four_rounds 0x380, 0x0f0, 0x1a0, 0x012
    complement_plane_a
    jr      t0
end_function xoodoo_rounds

/* void xoodoo12(uint32_t state[12]) */
function xoodoo12
    enter   0, EFFECT0, ROTATED, PARITY
    each_word lw, 0, a0, STATE
    jal     t0, xoodoo_rounds
    each_word sw, 0, a0, STATE
    leave   0, EFFECT0, ROTATED, PARITY
    ret
end_function xoodoo12
