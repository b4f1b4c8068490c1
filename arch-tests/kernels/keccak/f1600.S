/* Keccak-f[1600], two rounds to a turn of the loop: from the state to the stack, and back. A round
 * sums the next one's parities as it writes, so each word is loaded and stored only once. */
#include "../common/asm.h"
#include "f1600.h"
#include "steps.h"

/* For each column, its parity and what theta adds to it: the even bits, and the odd bits. */
#define EVEN_PARITY t0, t1, t2, t3, t4
#define ODD_PARITY  t5, t6, a7, s10, s11
#define EVEN_EFFECT s0, s1, s2, s3, s4
#define ODD_EFFECT  s5, s6, s7, s8, s9
#define ROW         a1, a2, a3, a4, a5
#define TEMP        a6
#define CONSTANTS   ra
#define CALLEE_SAVED ra, EVEN_EFFECT, ODD_EFFECT, s10, s11

.macro effect even, odd, left_even, left_odd, right_even, right_odd
    apply_rotated xor, \even, \left_even, \right_odd, 1, TEMP
    xor     \odd, \left_odd, \right_even
.endm

.macro effects e0, e1, e2, e3, e4, o0, o1, o2, o3, o4
    effect  s0, s5, \e4, \o4, \e1, \o1
    effect  s1, s6, \e0, \o0, \e2, \o2
    effect  s2, s7, \e1, \o1, \e3, \o3
    effect  s3, s8, \e2, \o2, \e4, \o4
    effect  s4, s9, \e3, \o3, \e0, \o0
.endm

.macro fetch word, x, y, half, rho, from
    .set    .Loffset, 8 * PI_SOURCE(\x, \y) + 4 * SOURCE_HALF(\half, \rho)
    lw      \word, .Loffset(\from)
.endm

.macro theta_and_rho word, x, y, half, rho, from
    .set    .Leffect, PI_SOURCE(\x, \y) % 5 + 5 * SOURCE_HALF(\half, \rho)
    .set    .Lamount, HALF_ROTATION(\half, \rho)
    xor_nth \word, \word, .Leffect, EVEN_EFFECT, ODD_EFFECT
    rotate_left \word, \word, .Lamount, TEMP
.endm

.macro each_lane action, y, half, from, rho0, rho1, rho2, rho3, rho4
    \action a1, 0, \y, \half, \rho0, \from
    \action a2, 1, \y, \half, \rho1, \from
    \action a3, 2, \y, \half, \rho2, \from
    \action a4, 3, \y, \half, \rho3, \from
    \action a5, 4, \y, \half, \rho4, \from
.endm

/* Chi, and iota, for one word. Row 0 starts the parities. */
.macro finish x, y, half, to, parity, word, next, after_next
    .set    .Loffset, 8 * (5 * \y + \x) + 4 * \half
    .if \y == 0
    .if \x == 0
    lw      \parity, (4 * \half)(CONSTANTS)
    chi_term TEMP, \x, \y, \next, \after_next
    xor     TEMP, TEMP, \word
    xor     \parity, \parity, TEMP
    .else
    chi_term TEMP, \x, \y, \next, \after_next
    xor     \parity, \word, TEMP
    .endif
    sw      \parity, .Loffset(\to)
    .else
    chi_term TEMP, \x, \y, \next, \after_next
    xor     TEMP, TEMP, \word
    xor     \parity, \parity, TEMP
    sw      TEMP, .Loffset(\to)
    .endif
.endm

.macro half_row y, half, to, from, p0, p1, p2, p3, p4, rho:vararg
    each_lane fetch, \y, \half, \from, \rho
    each_lane theta_and_rho, \y, \half, \from, \rho
    finish  0, \y, \half, \to, \p0, a1, a2, a3
    finish  1, \y, \half, \to, \p1, a2, a3, a4
    finish  2, \y, \half, \to, \p2, a3, a4, a5
    finish  3, \y, \half, \to, \p3, a4, a5, a1
    finish  4, \y, \half, \to, \p4, a5, a1, a2
.endm

.macro row y, to, from, rho:vararg
    half_row \y, 0, \to, \from, EVEN_PARITY, \rho
    half_row \y, 1, \to, \from, ODD_PARITY, \rho
.endm

.macro round to, from
    effects EVEN_PARITY, ODD_PARITY
    row     0, \to, \from, RHO_ROW0
    row     1, \to, \from, RHO_ROW1
    row     2, \to, \from, RHO_ROW2
    row     3, \to, \from, RHO_ROW3
    row     4, \to, \from, RHO_ROW4
    addi    CONSTANTS, CONSTANTS, 8
.endm

.macro complement_lanes
    .set    .Loffset, 0
    .rept   25
    .if IS_COMPLEMENTED(.Loffset / 8)
    each_word lw, .Loffset, a0, a1, a2
    not     a1, a1
    not     a2, a2
    each_word sw, .Loffset, a0, a1, a2
    .endif
    .set    .Loffset, .Loffset + 8
    .endr
.endm

.macro first_parities half, parities:vararg
    .set    .Loffset, 4 * \half
    .irp    parity, \parities
    .set    .Lrow_offset, .Loffset
    .irp    word, ROW
    lw      \word, .Lrow_offset(a0)
    .set    .Lrow_offset, .Lrow_offset + 40
    .endr
    xor     \parity, a1, a2
    .irp    word, a3, a4, a5
    xor     \parity, \parity, \word
    .endr
    .set    .Loffset, .Loffset + 8
    .endr
.endm

function keccak_f1600
    enter   200, CALLEE_SAVED
    complement_lanes
    first_parities 0, EVEN_PARITY
    first_parities 1, ODD_PARITY
    la      CONSTANTS, keccak_f1600_constants
    .balign 4
1:  round   sp, a0
    round   a0, sp
    la      TEMP, keccak_f1600_constants + 8 * F1600_ROUNDS
    bne     CONSTANTS, TEMP, 1b
    complement_lanes
    leave   200, CALLEE_SAVED
    ret
end_function keccak_f1600
