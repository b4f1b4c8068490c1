/* Assembler macros for every kernel: function boundaries and stack frames. */
#ifndef KERNELS_ASM_H
#define KERNELS_ASM_H

/* A section for each function, so that the linker drops those that an algorithm does not use.
 * Rocket fetches four bytes a cycle: a 32-bit instruction at a misaligned target costs one more. */
.macro function name
    .section .text.\name, "ax", @progbits
    .globl  \name
    .type   \name, @function
    .balign 4
\name:
.endm

.macro end_function name
    .size   \name, . - \name
.endm

/* Applies lw or sw to the registers and to consecutive words from offset(base) on. */
.macro each_word op, offset, base, registers:vararg
    .set    .Lword_offset, \offset
    .irp    register, \registers
    \op     \register, .Lword_offset(\base)
    .set    .Lword_offset, .Lword_offset + 4
    .endr
.endm

/* to = from ^ the index-th of the registers. */
.macro xor_nth to, from, index, registers:vararg
    .set    .Lposition, 0
    .irp    register, \registers
    .if .Lposition == \index
    xor     \to, \from, \register
    .endif
    .set    .Lposition, .Lposition + 1
    .endr
.endm

.macro frame_size locals, registers:vararg
    .set    .Lframe_size, \locals
    .irp    register, \registers
    .set    .Lframe_size, .Lframe_size + 4
    .endr
    .set    .Lframe_size, (.Lframe_size + 15) & -16
.endm

/* Opens a frame with `locals` bytes at 0(sp) and the registers above them. Arguments that came on
 * the stack then start at .Lframe_size(sp). */
.macro enter locals, registers:vararg
    frame_size \locals, \registers
    addi    sp, sp, -.Lframe_size
    each_word sw, \locals, sp, \registers
.endm

/* Undoes `enter` with the same arguments. */
.macro leave locals, registers:vararg
    frame_size \locals, \registers
    each_word lw, \locals, sp, \registers
    addi    sp, sp, .Lframe_size
.endm

#endif
