/* Xoodoo[12], unrolled: 61 instructions a round with the ISE, and 69 without. */
#include "../common/asm.h"
#include "../common/fused.h"
#include "registers.h"

#define STATE A0, A1, A2, A3, B0, B1, B2, B3, C0, C1, C2, C3

#ifdef USE_ISE
#include "isecheck_ise.h"
#define CALLEE_SAVED EFFECT0
#else
#define CALLEE_SAVED EFFECT0, ROTATED
#endif

/* What theta adds to the next column, from the parity of this one. */
.macro effect to, a, b, c
    xor_three \to, \a, \b, \c
#if defined(USE_ISE)
    xoodyak.xorrol \to, \to, \to
#elif defined(USE_ATOMIC)
    crisax.rotxor2 \to, \to, \to, 5, 14
#else
    rori    ROTATED, \to, 32 - 5
    rori    \to, \to, 32 - 14
    xor     \to, \to, ROTATED
#endif
.endm

/* Ends theta on a column, and rotates its lane of C for rho-west. */
.macro add_effect value, a, b, c
    xor     \a, \a, \value
    xor     \b, \b, \value
#ifdef USE_ATOMIC
    crisax.rotxor2 \c, \c, \value, 11, 11
#else
    xor     \c, \c, \value
    rori    \c, \c, 32 - 11
#endif
.endm

/* Chi, and the rotations of rho-east. On three bits, chi may use its own outputs as it goes. */
.macro chi a, b, c
    xor_andn TEMP, \a, \a, \c, \b
    xor_andn TEMP, \b, \b, \a, \c
    xor_andn TEMP, \c, \c, \b, \a
    rori    \b, \b, 32 - 1
    rori    \c, \c, 32 - 8
.endm

/* Theta goes from right to left, so that each column is read before it changes. */
.macro round constant, b0, b1, b2, b3, c0, c1, c2, c3
    effect  EFFECT0, A3, \b3, \c3
    effect  TEMP, A2, \b2, \c2
    add_effect TEMP, A3, \b3, \c3
    effect  TEMP, A1, \b1, \c1
    add_effect TEMP, A2, \b2, \c2
    effect  TEMP, A0, \b0, \c0
    add_effect TEMP, A1, \b1, \c1
    add_effect EFFECT0, A0, \b0, \c0
    xori    A0, A0, \constant
    chi     A0, \b3, \c0
    chi     A1, \b0, \c1
    chi     A2, \b1, \c2
    chi     A3, \b2, \c3
.endm

/* A round shifts B by one lane and C by two. Renaming does that, and four rounds undo it. */
.macro four_rounds first, second, third, fourth
    round   \first,  B0, B1, B2, B3, C0, C1, C2, C3
    round   \second, B3, B0, B1, B2, C2, C3, C0, C1
    round   \third,  B2, B3, B0, B1, C0, C1, C2, C3
    round   \fourth, B1, B2, B3, B0, C2, C3, C0, C1
.endm

/* See ../common/pinned.h for the calling convention. */
function xoodoo_rounds
    four_rounds 0x058, 0x038, 0x3c0, 0x0d0
    four_rounds 0x120, 0x014, 0x060, 0x02c
    four_rounds 0x380, 0x0f0, 0x1a0, 0x012
    jr      t0
end_function xoodoo_rounds

/* void xoodoo12(uint32_t state[12]) */
function xoodoo12
    enter   0, CALLEE_SAVED
    each_word lw, 0, a0, STATE
    jal     t0, xoodoo_rounds
    each_word sw, 0, a0, STATE
    leave   0, CALLEE_SAVED
    ret
end_function xoodoo12
