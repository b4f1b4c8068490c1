/* The pre-output generator of Grain-128AEADv2. A step of 32 clocks overwrites the oldest word of
 * each shift register, so the words change roles instead of moving. */
#include "../common/asm.h"
#include "../common/fused.h"
#include "grain.h"
#include "tap.h"

#define L0 a3
#define L1 a4
#define L2 a5
#define L3 t0
#define N0 t1
#define N1 t2
#define N2 t3
#define N3 t4
#define G  t5                                       /* the NFSR's feedback */
#define U  t6
#define V  a6

.macro tap to, high, low, bit
    tap_using a7, \to, \high, \low, \bit
.endm

.macro add_tap sum, high, low, bit
#ifdef USE_ATOMIC
    crisax.xorrotor \sum, \sum, \low, \high, \bit
#else
    tap     U, \high, \low, \bit
    xor     \sum, \sum, U
#endif
.endm

.macro add_product sum, high1, low1, bit1, high2, low2, bit2
    tap     U, \high1, \low1, \bit1
    tap     V, \high2, \low2, \bit2
    xor_and U, \sum, \sum, U, V
.endm

/* Starts the output with the terms that the ISE has no instruction for. V holds b95. */
.macro output_products y, l0, l1, l2, l3, n0, n1
    tap     \y, \l3, \l2, 30
    and     \y, \y, V
    add_tap \y, \l1, \l0, 8
    tap     U, \n1, \n0, 12
    and     \y, \y, U                               /* b12 (s8 + b95 s94) */
    tap     U, \l2, \l1, 10
    xor_and U, \y, \y, U, V                         /* b95 s42 */
    add_product \y, \l2, \l1, 28, \l3, \l2, 15      /* s60 s79 */
    add_tap \y, \l3, \l2, 29                        /* s93 */
.endm

#ifdef USE_ISE
#include "step_ise.h"
#else
#include "step_base.h"
#endif

function grain_clock32
    each_word lw, 16, a0, N0, N1, N2, N3
    each_word lw, 0, a0, L0, L1, L2, L3
    lone_step a1, L0, L1, L2, L3, N0, N1, N2, N3
    each_word sw, 0, a0, L1, L2, L3, L0, N1, N2, N3, N0
    mv      a0, a1
    ret
end_function grain_clock32

#define FIRST   a0
#define SECOND  s0
#define OUT     a1
#define END     a2

/* Even bits of the pre-output encrypt, and odd bits authenticate. */
.macro store_streams offset
    unzip   FIRST, FIRST
    unzip   SECOND, SECOND
    pack    U, FIRST, SECOND
    sw      U, \offset(OUT)
    srli    FIRST, FIRST, 16
    srli    SECOND, SECOND, 16
    pack    U, FIRST, SECOND
    sw      U, CHUNK_BYTES + \offset(OUT)
.endm

function grain_keystream
    enter   4, STREAM_SAVED
    sw      a0, 0(sp)
    each_word lw, 0, a0, L0, L1, L2, L3, N0, N1, N2, N3
    add     END, OUT, a2
    start_stream N0, N1, N2, N3
    .balign 4
1:  even_step FIRST, L0, L1, L2, L3, N0, N1, N2, N3
    odd_step SECOND, L1, L2, L3, L0, N1, N2, N3, N0
    store_streams 0
    even_step FIRST, L2, L3, L0, L1, N2, N3, N0, N1
    odd_step SECOND, L3, L0, L1, L2, N3, N0, N1, N2
    store_streams 4
    addi    OUT, OUT, 8
    bne     OUT, END, 1b
    lw      a0, 0(sp)
    each_word sw, 0, a0, L0, L1, L2, L3, N0, N1, N2, N3
    leave   4, STREAM_SAVED
    ret
end_function grain_keystream
