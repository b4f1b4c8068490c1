/* The round constants of Keccak-f[1600], worked out by the assembler. Bit 0 is their only even bit. */
#include "f1600.h"
#include "steps.h"

    .section .rodata.keccak_f1600_constants, "a", @progbits
    .globl  keccak_f1600_constants
    .balign 4
keccak_f1600_constants:
    .set    .Llfsr, 1
    .rept   F1600_ROUNDS
    next_round_constant
    .set    .Lodd, 0
    .irp    j, 1, 2, 3, 4, 5, 6
    .set    .Lodd, .Lodd | (((.Lrc >> \j) & 1) << (((1 << \j) - 1) / 2))
    .endr
    .word   .Lrc & 1, .Lodd
    .endr
