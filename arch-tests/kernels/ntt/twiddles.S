/* The constants of the transform, worked out by the assembler, in the form that the butterflies take. */
#include "ring.h"

/* .Lzeta = the root to the power of k with its bits reversed. */
.macro zeta k
    .set    .Lzeta, 1
    .set    .Lrest, \k
    .rept   LAYERS
    .set    .Lzeta, (.Lzeta * .Lzeta * (1 + (.Lrest & 1) * (ROOT - 1))) % Q
    .set    .Lrest, .Lrest >> 1
    .endr
.endm

/* For pqc, the value in each lane. For the base ISA, value / Q to 64 bits, rounded up. */
.macro factor value
#if USE_ISE
    .rept   2
    .word   \value * (0xffffffff / ((1 << LANE_BITS) - 1))
    .endr
#else
    .word   ((((\value << 32) % Q) << 32) / Q) + 1, (\value << 32) / Q
#endif
.endm

.macro table name
    .section .rodata.\name, "a", @progbits
    .globl  \name
    .balign 8
\name:
.endm

table ntt_zetas
    .set    .Lk, 0
    .rept   1 << LAYERS
    zeta    .Lk
#if USE_ISE
    /* The last layer has two factors in a register. */
    .if .Lk >= 1 << (LAYERS - 1)
    .word   .Lzeta * (0xffffffff / ((1 << LANE_BITS) - 1))
    .else
    factor  .Lzeta
    .endif
#else
    factor  .Lzeta
#endif
    .set    .Lk, .Lk + 1
    .endr

/* The inverse transform's last layer also scales. */
table ntt_scales
    factor  SCALE
    zeta    1
    .set    .Lscaled, (.Lzeta * SCALE) % Q
    factor  .Lscaled

#ifdef ML_KEM
/* Each pair of coefficients is taken modulo x^2 - gamma. Two pairs in a row have opposite gammas. */
table ntt_gammas
    .set    .Lk, 64
    .rept   64
    zeta    .Lk
    .set    .Lopposite, Q - .Lzeta
#if USE_ISE
    .short  .Lzeta, 1, .Lopposite, 1
#else
    factor  .Lzeta
    factor  .Lopposite
#endif
    .set    .Lk, .Lk + 1
    .endr
#endif
