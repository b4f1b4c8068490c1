/* TinyJAMBU's keyed permutation, 32 clocks a step: 9 instructions with the ISE, 17 without. */
#include "../common/asm.h"

#define STATE a0, a1, a2, a3
#define KEY   a4, a5, a6, a7

#if defined(USE_ISE) || defined(USE_ATOMIC)
#include "isecheck_ise.h"
#endif

#ifdef USE_ISE
.macro tap to, low, high, bit
    jambu.fsr.\bit \to, \low, \high
.endm
#else
.macro tap to, low, high, bit
    srli    \to, \low, \bit
    slli    t3, \high, 32 - \bit
    or      \to, \to, t3
.endm
#endif

/* The feedback replaces the oldest word, so the words change roles instead of moving. */
.macro step w0, w1, w2, w3, key
#ifdef USE_ATOMIC
    crisax.xorrotor \w0, \w0, \w1, \w2, 15
    crisax.xorrotor \w0, \w0, \w2, \w3, 27
    crisax.rotorimd t1, \w2, \w3, 6
    crisax.rotorimd t2, \w2, \w3, 21
    crisax.notand t1, t1, t2
    crisax.xor3 \w0, \w0, t1, \key
#else
    xor     \w0, \w0, \key
    tap     t1, \w1, \w2, 15        /* bit 47 */
    xor     \w0, \w0, t1
    tap     t1, \w2, \w3, 27        /* bit 91 */
    xor     \w0, \w0, t1
    tap     t1, \w2, \w3, 6         /* bit 70 */
    tap     t2, \w2, \w3, 21        /* bit 85 */
    and     t1, t1, t2
    xnor    \w0, \w0, t1
#endif
.endm

.macro clock count
    .rept   (\count) / 128
    step    a0, a1, a2, a3, a4
    step    a1, a2, a3, a0, a5
    step    a2, a3, a0, a1, a6
    step    a3, a0, a1, a2, a7
    .endr
.endm

/* Two entries outside the C ABI, so that the mode never puts the state in memory. They work on
 * STATE and KEY, change t1 to t3, and return to t0. */
function tinyjambu_p1024_registers
    clock   (1024 - 640)
    .globl  tinyjambu_p640_registers
tinyjambu_p640_registers:
    clock   640
    jr      t0
end_function tinyjambu_p1024_registers

/* void tinyjambu_p1024(uint32_t state[4], const uint32_t key[4]) */
function tinyjambu_p1024
    mv      t4, a0
    each_word lw, 0, a1, KEY
    each_word lw, 0, t4, STATE
    jal     t0, tinyjambu_p1024_registers
    each_word sw, 0, t4, STATE
    ret
end_function tinyjambu_p1024
