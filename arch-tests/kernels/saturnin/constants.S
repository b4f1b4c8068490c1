/* The round constants of Saturnin, worked out by the assembler from its two LFSRs. */
#include "saturnin.h"

.macro constants name, super_rounds, domains:vararg
    .section .rodata.\name, "a", @progbits
    .globl  \name
    .balign 4
\name:
    .irp    domain, \domains
    .set    .Lrc0, 0xfe00 | (\super_rounds << 4) | \domain
    .set    .Lrc1, .Lrc0
    .rept   \super_rounds
    .rept   16
    .set    .Lrc0, (.Lrc0 << 1) ^ ((.Lrc0 >> 15) * 0x1002d)
    .set    .Lrc1, (.Lrc1 << 1) ^ ((.Lrc1 >> 15) * 0x10053)
    .endr
    .half   .Lrc0, .Lrc1
    .endr
    .endr
.endm

    constants saturnin_aead_constants, AEAD_SUPER_ROUNDS, 1, 2, 3, 4, 5
    constants saturnin_hash_constants, HASH_SUPER_ROUNDS, 7, 8
