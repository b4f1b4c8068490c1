/* Arithmetic on limbs of RADIX bits, 51 or 57, with mp-reduced if USE_ISE is set.
 *
 * The including file gives the slots: SUM(k) for column k of the accumulator, and PRODUCT and
 * PRODUCT+1, which only the base ISA needs.
 *
 * The base ISA splits a product at bit 64, so there the two factors come shifted left by SCALE bits
 * between them. That takes five instructions a product, where a 128-bit accumulator takes six. */
#ifndef KERNELS_REDUCED_RADIX_H
#define KERNELS_REDUCED_RADIX_H

#include "slots.h"

#if USE_ISE
#define SCALE 0
#else
#define SCALE (64-RADIX)
#endif

/* Bit n is set while slot n stands for zero, whatever it holds. */
.set .Lempty, 0

.macro empty_columns first, last
    .irp column, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9
    .if \first + \column <= \last
    .set    .Lempty, .Lempty | 1 << SUM(\first+\column)
    .endif
    .endr
.endm

/* Sets .Laddend to what the slot stands for. */
.macro take_addend slot
    .set    .Laddend, \slot
    .if .Lempty >> (\slot) & 1
    .set    .Laddend, ZERO
    .set    .Lempty, .Lempty ^ 1 << (\slot)
    .endif
.endm

#if USE_ISE

.macro madd half, radix, rd, rs1, rs2, rs3
    r.madd\radix\half \rd, \rs1, \rs2, \rs3
.endm

/* Adds a * b to a column and the next. Taken in falling order of columns, none waits for another. */
.macro mac column, a, b
    take_addend SUM(\column)
    madd    lu, RADIX, SUM(\column), \a, \b, .Laddend
    take_addend SUM(\column+1)
    madd    hu, RADIX, SUM(\column+1), \a, \b, .Laddend
.endm

.macro drain
.endm

/* rd = limb + the signed carry out of `below`. */
.macro carry rd, limb, below, spare
    r.sraiadd \rd, \limb, \below, RADIX
.endm

#else

.set .Lpending, ZERO

/* The high half is not ready in time, so the next `mac` or `drain` adds it. */
.macro mac column, a, b
    r.mul   PRODUCT, \a, \b
    drain
    r.mulhu PRODUCT+1, \a, \b
    .set    .Lpending, SUM(\column+1)
    take_addend SUM(\column)
    .if .Laddend == ZERO
    r.srli  SUM(\column), PRODUCT, SCALE
    .else
    r.srli  PRODUCT, PRODUCT, SCALE
    r.add   SUM(\column), SUM(\column), PRODUCT
    .endif
.endm

.macro drain
    .if .Lpending != ZERO
    take_addend .Lpending
    r.add   .Lpending, .Laddend, PRODUCT+1
    .set    .Lpending, ZERO
    .endif
.endm

.macro carry rd, limb, below, spare
    r.srai  \spare, \below, RADIX
    r.add   \rd, \limb, \spare
.endm

#endif

.macro limb_mask slot
    r.li    \slot, -1
    r.srli  \slot, \slot, 64-RADIX
.endm

#endif
