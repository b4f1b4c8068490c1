/* Assembler macros for the CrISA-X state file. Each kernel has both levels, and PROCEDURE selects
 * the higher one. No kernel expects anything of the state file on entry. */
#ifndef CRISAX_STATE_FILE_H
#define CRISAX_STATE_FILE_H

#include "../common/asm.h"
#include "isecheck_ise.h"

/* Moves an even number of registers to the words from `first`, which is even, on. */
.macro put_words first, even, odd, rest:vararg
    crisax.put \even, \odd, ((\first)/2)
    .ifnb   \rest
    put_words (\first+2), \rest
    .endif
.endm

.macro get_words first, registers:vararg
    .set    .Lword, \first
    .irp    register, \registers
    crisax.get \register, .Lword
    .set    .Lword, .Lword + 1
    .endr
.endm

/* These two move words between the state file and `base`, through the registers. */
.macro load_words first, base, registers:vararg
    each_word lw, 0, \base, \registers
    put_words \first, \registers
.endm

.macro store_words first, base, registers:vararg
    get_words \first, \registers
    each_word sw, 0, \base, \registers
.endm

/* These two move words 0 to 7 directly, and change t0. */
.macro load_two_quads base
    crisax.load128 \base, 0
    addi    t0, \base, 16
    crisax.load128 t0, 1
.endm

.macro store_two_quads base
    crisax.store128 \base, 0
    addi    t0, \base, 16
    crisax.store128 t0, 1
.endm

/* Runs a macro or an instruction on each number from `first` up to, but not including, `end`. */
.macro for_each body, first, end
    .set    .Lnumber, \first
    .rept   \end - \first
    \body   .Lnumber
    .set    .Lnumber, .Lnumber + 1
    .endr
.endm

#endif
