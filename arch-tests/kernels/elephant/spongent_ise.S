/* Spongent-pi[160] with the Elephant ISE, unrolled: 23 instructions a round. */
#include "../common/asm.h"
#include "isecheck_ise.h"
#include "spongent.h"

#define STATE a1, a2, a3, a4, a5

/* The words after elephant.sstep. A0 below is the low byte of A. */
#define A t0
#define B t1
#define C t2
#define D t3
#define E t4

/* The bytes are then read column by column. Each new word is gathered on its own, in three
 * instructions; exchanging bytes between pairs of words would take 16 in all. */
.macro round counter, mirrored
    xori    a1, a1, \counter
    lui     t0, \mirrored << 12
    xor     a5, a5, t0
    elephant.sstep A, a1
    elephant.sstep B, a2
    elephant.sstep C, a3
    elephant.sstep D, a4
    elephant.sstep E, a5

    packh   a1, A, B
    packh   a2, C, D
    pack    a1, a1, a2                  /* A0 B0 C0 D0 */

    elephant.pstep.y a2, A, B, 0        /* A1 B1 .. .. */
    elephant.pstep.x a2, a2, C, 3       /* A1 B1 C1 .. */
    elephant.pstep.x a2, a2, E, 4       /* E0 A1 B1 C1 */

    elephant.pstep.y a3, B, D, 1        /* B2 D1 .. .. */
    elephant.pstep.x a3, a3, E, 3       /* B2 D1 E1 .. */
    elephant.pstep.x a3, a3, A, 6       /* D1 E1 A2 B2 */

    elephant.pstep.y a4, A, D, 2        /* A3 .. D2 .. */
    elephant.pstep.y a4, C, a4, 3       /* A3 C2 D2 .. */
    elephant.pstep.x a4, a4, E, 6       /* C2 D2 E2 A3 */

    elephant.pstep.y a5, B, E, 2        /* B3 .. .. E3 */
    elephant.pstep.y a5, C, a5, 5       /* B3 C3 .. E3 */
    elephant.pstep.y a5, D, a5, 6       /* B3 C3 D3 E3 */
.endm

function spongent160
    each_word lw, 0, a0, STATE
    each_round round
    each_word sw, 0, a0, STATE
    ret
end_function spongent160
