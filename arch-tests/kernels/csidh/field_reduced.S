/* The field of CSIDH-512 in nine limbs of radix 2^57, by operand scanning. See field.h.
 * A column gathers at most 36 terms of 57 bits, so carries can wait until the end. */
#define A 3
/* The modulus takes the place of the first factor. */
#define P A
/* A window on the 18 columns of a product. */
#define SUM(k) (12+(k)%10)
/* The multiplier of row i. The next row's is made ready meanwhile. */
#define B(i)    (22+(i)%2)
#define PRODUCT 24

#include "../common/reduced_radix.h"

#define PRODUCT_SLOTS (PRODUCT+2-2*USE_ISE)
#define SUM_SLOTS     21
#define LIMBS         0, 1, 2, 3, 4, 5, 6, 7, 8
/* These take the places of the pointers to the operands. */
#define CARRY         1
#define MASK          2
#define MINUS_INVERSE 2
/* Only a product whose carries are passed on needs these. */
#define WIDE_MASK PRODUCT_SLOTS
#define WIDE_LIMB (PRODUCT_SLOTS+1)

/* Stores column k as it is; or if `carried`, stores limb k - 1 and keeps the rest in CARRY. */
.macro store_column k, wide, carried
    .if !\carried
    r.sd    SUM(\k), \k, \wide
    .elseif \k == 0
    limb_mask WIDE_MASK
    r.addi  CARRY, SUM(0), 0
    .else
    r.and   WIDE_LIMB, CARRY, WIDE_MASK
    r.sd    WIDE_LIMB, \k-1, \wide
    carry   CARRY, SUM(\k), CARRY, CARRY
    .if \k == 17
    r.sd    CARRY, 17, \wide
    .endif
    .endif
.endm

.macro scale slot
    .if SCALE
    r.slli  \slot, \slot, SCALE
    .endif
.endm

.macro multiply wide, carried
    r.ld    B(0), 0, a2
    load_limbs A, 9, a1
    empty_columns 0, 8
    .irp i, LIMBS
    scale   B(\i)
    empty_columns \i+9, \i+9
    .irp j, 8, 7, 6, 5, 4, 3, 2, 1, 0
    mac     \i+\j, A+\j, B(\i)
    .endr
    .if \i < 8
    r.ld    B(\i+1), \i+1, a2
    .endif
    store_column \i, \wide, \carried
    .endr
    drain
    .irp k, LIMBS
    store_column \k+9, \wide, \carried
    .endr
.endm

/* Row i multiplies limb i by itself and by twice the limbs above it. */
.macro square wide, carried
    load_limbs A, 9, a1
    .irp j, 1, 2, 3, 4, 5, 6, 7, 8
    r.slli  A+\j, A+\j, 1
    .endr
    empty_columns 0, 8
    .irp i, LIMBS
    .if \i
    r.srli  A+\i, A+\i, 1
    .endif
    .set    .Lmultiplier, A + \i
    .if SCALE
    r.slli  B(0), A+\i, SCALE
    .set    .Lmultiplier, B(0)
    .endif
    empty_columns \i+9, \i+9
    .irp j, 8, 7, 6, 5, 4, 3, 2, 1, 0
    .if \j >= \i
    mac     \i+\j, A+\j, .Lmultiplier
    .endif
    .endr
    .if \i
    store_column 2*\i-1, \wide, \carried
    .endif
    store_column 2*\i, \wide, \carried
    .endr
    drain
    store_column 17, \wide, \carried
.endm

.macro load_modulus
    la      a2, fp_modulus
    load_limbs P, 9, a2
.endm

/* Takes each of the limbs from slot `b` on from SUM(at), ..., and leaves the top of the result in CARRY. */
.macro subtract at, b
    .irp j, LIMBS
    r.sub   SUM(\at+\j), SUM(\at+\j), \b+\j
    .if \j == 1
    carry   CARRY, SUM(\at+1), SUM(\at), CARRY
    .elseif \j
    carry   CARRY, SUM(\at+\j), CARRY, CARRY
    .endif
    .endr
.endm

/* Adds p if CARRY is negative, passes the carries on, and stores the result. */
.macro correct_and_store at
    limb_mask MASK
    r.srai  CARRY, CARRY, 63
    .irp j, LIMBS
    r.and   P+\j, P+\j, CARRY
    r.add   SUM(\at+\j), SUM(\at+\j), P+\j
    .if \j
    carry   SUM(\at+\j), SUM(\at+\j), SUM(\at+\j-1), P+\j
    r.and   SUM(\at+\j-1), SUM(\at+\j-1), MASK
    r.sd    SUM(\at+\j-1), \j-1, a0
    .endif
    .endr
    r.sd    SUM(\at+8), 8, a0
.endm

.macro quotient_digit i
#if USE_ISE
    r.madd57lu B(\i), SUM(\i), MINUS_INVERSE, ZERO
#else
    r.mul   B(\i), SUM(\i), MINUS_INVERSE
#endif
.endm

/* Each row clears a column with a multiple of p. It starts at the bottom, which the next row waits for. */
.macro montgomery_reduce wide
    load_modulus
    ld      a2, fp_minus_inverse
    load_limbs SUM(0), 9, \wide
    scale   MINUS_INVERSE
    quotient_digit 0
    .irp i, LIMBS
    r.ld    SUM(\i+9), \i+9, \wide
    .irp j, 1, 0, 8, 7, 6, 5, 4, 3, 2
    mac     \i+\j, P+\j, B(\i)
    .if \j == 8
    carry   SUM(\i+1), SUM(\i+1), SUM(\i), SUM(\i)
    .elseif \j == 6 && \i < 8
    quotient_digit \i+1
    .endif
    .endr
    .endr
    drain
    subtract 9, P
    correct_and_store 9
.endm

begin integer_mul, WIDE_LIMB+1
    multiply a0, 1
finish integer_mul

begin integer_sqr, WIDE_LIMB+1
    square  a0, 1
finish integer_sqr

begin fp_reduce_wide, PRODUCT_SLOTS
    montgomery_reduce a1
finish fp_reduce_wide

begin fp_mul, PRODUCT_SLOTS, 18
    multiply sp, 0
    montgomery_reduce sp
finish fp_mul

begin fp_sqr, PRODUCT_SLOTS, 18
    square  sp, 0
    montgomery_reduce sp
finish fp_sqr

/* These limbs carry nothing yet, so choosing between a and a - p beats adding p back. */
begin fp_reduce_once, SUM_SLOTS
    load_limbs SUM(0), 9, a1
    load_modulus
    limb_mask MASK
    .irp j, LIMBS
    r.sub   P+\j, SUM(\j), P+\j
    .if \j
    carry   P+\j, P+\j, P+\j-1, CARRY
    r.and   P+\j-1, P+\j-1, MASK
    .endif
    .endr
    r.srai  CARRY, P+8, 63
    .irp j, LIMBS
    r.xor   SUM(\j), SUM(\j), P+\j
    r.and   SUM(\j), SUM(\j), CARRY
    r.xor   SUM(\j), SUM(\j), P+\j
    r.sd    SUM(\j), \j, a0
    .endr
finish fp_reduce_once

begin fp_add, SUM_SLOTS
    load_limbs SUM(0), 9, a1
    load_limbs A, 9, a2
    .irp j, LIMBS
    r.add   SUM(\j), SUM(\j), A+\j
    .endr
    load_modulus
    subtract 0, P
    correct_and_store 0
finish fp_add

begin fp_sub, SUM_SLOTS
    load_limbs SUM(0), 9, a1
    load_limbs A, 9, a2
    subtract 0, A
    load_modulus
    correct_and_store 0
finish fp_sub
