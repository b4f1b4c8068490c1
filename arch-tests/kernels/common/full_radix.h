/* Arithmetic on 64-bit limbs, with mp-full if USE_ISE is set.
 *
 * The including file gives the slots: SUM(k) for limb k of the accumulator, HIGH and HIGH+1 for
 * high halves, and LOW, which only the base ISA needs. A product, and any result of the two-stage
 * unit, can be used by the third instruction after it; the order below waits for few of them. */
#ifndef KERNELS_FULL_RADIX_H
#define KERNELS_FULL_RADIX_H

#include "slots.h"

#define UP_TO_8 0, 1, 2, 3, 4, 5, 6, 7

/* sum += addend, and the carry is added to `next`. `addend` is lost. */
.macro add_carrying sum, addend, next
#if USE_ISE
    r.cadd  \next, \sum, \addend, \next
    r.add   \sum, \sum, \addend
#else
    r.add   \sum, \sum, \addend
    r.sltu  \addend, \sum, \addend
    r.add   \next, \next, \addend
#endif
.endm

/* Three slots take turns at the high halves of a row, so that the last one lands in `top`. */
.macro high_slot symbol, remaining, top
    .if (\remaining) % 3
    .set    \symbol, HIGH + (\remaining) % 3 - 1
    .else
    .set    \symbol, \top
    .endif
.endm

/* SUM(at), ... and `top` become the `count` limbs from slot `a` on, times `b`; plus what the former
 * held, if `adds`. The instruction `meanwhile` fills a wait near the end, and may overwrite `b`. */
.macro row adds, at, top, a, count, b, meanwhile:vararg
    .irp j, UP_TO_8
    .if \j < \count
    high_slot .Lhigh, \count-1-\j, \top
    high_slot .Lhigh_1, \count-\j, \top
    high_slot .Lhigh_2, \count+1-\j, \top
#if USE_ISE
    .if \adds
    r.maddhu .Lhigh, \a+\j, \b, SUM(\at+\j)
    r.maddlu SUM(\at+\j), \a+\j, \b, SUM(\at+\j)
    .elseif \j
    r.maddhu .Lhigh, \a+\j, \b, .Lhigh_1
    r.maddlu SUM(\at+\j), \a+\j, \b, .Lhigh_1
    .else
    r.mulhu .Lhigh, \a, \b
    r.mul   SUM(\at), \a, \b
    .endif
    .if \adds && \j >= 2
    add_carrying SUM(\at+\j-1), .Lhigh_2, .Lhigh_1
    .endif
#else
    .if \adds
    r.mul   LOW, \a+\j, \b
    .else
    r.mul   SUM(\at+\j), \a+\j, \b
    .endif
    r.mulhu .Lhigh, \a+\j, \b
    .if \j >= 2
    add_carrying SUM(\at+\j-1), .Lhigh_2, .Lhigh_1
    .endif
    .if \adds
    add_carrying SUM(\at+\j), LOW, .Lhigh
    .endif
#endif
    .endif
    .endr
    \meanwhile
    .if \count > 1 && (\adds || !USE_ISE)
    add_carrying SUM(\at+\count-1), .Lhigh_1, .Lhigh
    .endif
.endm

/* Adds the `count` words from word `first` of `base` on to SUM(at), ... It uses three slots from
 * `spare` on. If the sum `may_carry`, the first of them gets the carry. */
.macro add_words at, count, first, base, spare, may_carry=0
    r.ld    \spare+(\count-1)%3, \first, \base
    .irp j, UP_TO_8
    .if \j < \count
    .set    .Lword, \spare + (\count - 1 - \j) % 3
    .if \j + 1 < \count
    r.ld    \spare+(\count-2-\j)%3, \first+\j+1, \base
    .endif
    r.add   SUM(\at+\j), SUM(\at+\j), .Lword
    .if \j + 1 == \count && !\may_carry
    r.add   SUM(\at+\j), SUM(\at+\j), \spare+1
    .else
    r.sltu  .Lword, SUM(\at+\j), .Lword
    .if \j
    add_carrying SUM(\at+\j), \spare+(\count-\j)%3, .Lword
    .endif
    .endif
    .endif
    .endr
.endm

/* Subtracts the `count` limbs from slot `b` on, which are lost, from SUM(0), ... */
.macro subtract_limbs count, b, borrow, spare
    r.sltu  \borrow, SUM(0), \b
    r.sub   SUM(0), SUM(0), \b
    .irp j, UP_TO_8
    .if \j && \j < \count
    r.sltu  \spare, SUM(\j), \b+\j
    r.sub   SUM(\j), SUM(\j), \b+\j
    r.sltu  \b+\j, SUM(\j), \borrow
    r.sub   SUM(\j), SUM(\j), \borrow
    r.or    \borrow, \spare, \b+\j
    .endif
    .endr
.endm

#endif
