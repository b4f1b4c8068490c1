/* Assembler macros for instructions that write a share, so that it never directly overwrites another.
 *
 * With USE_ISE they are eLIMInate's. Without it a zero goes ahead of the share along the same path, which
 * is the software countermeasure that the thesis compares with. No destination is also a source, since
 * that would lose it. */
#ifndef MASKED_SHARES_H
#define MASKED_SHARES_H

#ifdef USE_ISE
#include "isecheck_ise.h"
#endif

.macro share op, to, a, b
#ifdef USE_ISE
    sec.\op \to, \a, \b
#else
    li      \to, 0
    \op     \to, \a, \b
#endif
.endm

/* The frame has two buffers of shares, and then a word through which a zero goes ahead of a load. */
#define ZERO_AT 192

/* Both take an offset in the stack frame, and the number of a mask seed. */
.macro load_share to, offset, seed
#ifdef USE_ISE
    sec.lw  \to, sp, \offset, \seed
#else
    sw      zero, ZERO_AT(sp)
    lw      \to, ZERO_AT(sp)
    lw      \to, \offset(sp)
#endif
.endm

.macro store_share from, offset, seed
#ifdef USE_ISE
    sec.sw  \from, sp, \offset, \seed
#else
    sw      zero, \offset(sp)
    sw      \from, \offset(sp)
#endif
.endm

#endif
