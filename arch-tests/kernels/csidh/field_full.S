/* The field of CSIDH-512 in eight 64-bit limbs, by operand scanning. See field.h. */
#define A 3
/* The modulus takes the place of the first factor. */
#define P A
/* A window on the 16 limbs of a product. */
#define SUM(k) (11+(k)%9)
#define B      20
#define HIGH   21
#define LOW    23

#include "../common/full_radix.h"

#define PRODUCT_SLOTS (LOW+1-USE_ISE)
#define SUM_SLOTS     19
#define LIMBS         0, 1, 2, 3, 4, 5, 6, 7
/* These take the places of the pointers to the operands. */
#define BORROW        1
#define MASK          2
#define MINUS_INVERSE 2

.macro multiply wide
    load_limbs A, 8, a1
    r.ld    B, 0, a2
    .irp i, 0, 1, 2, 3, 4, 5, 6
    row     \i, \i, SUM(\i+8), A, 8, B, r.ld B, \i+1, a2
    r.sd    SUM(\i), \i, \wide
    .endr
    row     1, 7, SUM(15), A, 8, B, r.sd SUM(7), 7, \wide
    .irp k, 8, 9, 10, 11, 12, 13, 14, 15
    r.sd    SUM(\k), \k, \wide
    .endr
.endm

/* Row i multiplies limb i by itself and by twice the limbs above it. 2a still fits in eight limbs. */
.macro square wide
    load_limbs A, 8, a1
    .irp j, 7, 6, 5, 4, 3, 2
    r.srli  B, A+\j-1, 63
    r.slli  A+\j, A+\j, 1
    r.or    A+\j, A+\j, B
    .endr
    r.slli  A+1, A+1, 1
    .irp i, LIMBS
    .if \i < 7
    row     \i, 2*\i, SUM(\i+8), A+\i, 8-\i, A+\i, r.ld A+\i+1, \i+1, a1
    .else
    row     1, 14, SUM(15), A+7, 1, A+7
    .endif
    .if \i < 6
    r.andi  A+\i+2, A+\i+2, -2
    .endif
    r.sd    SUM(2*\i), 2*\i, \wide
    r.sd    SUM(2*\i+1), 2*\i+1, \wide
    .endr
.endm

.macro load_modulus
    la      a2, fp_modulus
    load_limbs P, 8, a2
.endm

/* Adds or subtracts p & MASK, and stores the result. No limb of p is all ones, so it can take in the carry. */
.macro correct_and_store operation, at
    .irp j, LIMBS
    r.and   P+\j, P+\j, MASK
    .if \j
    r.add   P+\j, P+\j, BORROW
    .endif
    .ifc \operation, add
    r.add   SUM(\at+\j), SUM(\at+\j), P+\j
    .endif
    .if \j < 7
    r.sltu  BORROW, SUM(\at+\j), P+\j
    .endif
    .ifc \operation, sub
    r.sub   SUM(\at+\j), SUM(\at+\j), P+\j
    .endif
    r.sd    SUM(\at+\j), \j, a0
    .endr
.endm

/* For a value below 2p in SUM(at), ... */
.macro reduce_once_and_store at
    r.sltu  BORROW, SUM(\at), P
    .irp j, 1, 2, 3, 4, 5, 6, 7
    r.add   BORROW, P+\j, BORROW
    r.sltu  BORROW, SUM(\at+\j), BORROW
    .endr
    r.addi  MASK, BORROW, -1
    correct_and_store sub, \at
.endm

/* Each row clears a limb of the low half with a multiple of p. The high half joins at the end. */
.macro montgomery_reduce wide
    load_modulus
    ld      a2, fp_minus_inverse
    .irp j, LIMBS
    r.ld    SUM(\j), \j, \wide
    .if \j == 1
    r.mul   B, SUM(0), MINUS_INVERSE
    .endif
    .endr
    .irp i, LIMBS
    row     1, \i, SUM(\i+8), P, 8, B, r.mul B, SUM(\i+1), MINUS_INVERSE
    .endr
    add_words 8, 8, 8, \wide, B
    reduce_once_and_store 8
.endm

begin integer_mul, PRODUCT_SLOTS
    multiply a0
finish integer_mul

begin integer_sqr, PRODUCT_SLOTS
    square  a0
finish integer_sqr

begin fp_reduce_wide, PRODUCT_SLOTS
    montgomery_reduce a1
finish fp_reduce_wide

begin fp_mul, PRODUCT_SLOTS, 16
    multiply sp
    montgomery_reduce sp
finish fp_mul

begin fp_sqr, PRODUCT_SLOTS, 16
    square  sp
    montgomery_reduce sp
finish fp_sqr

begin fp_reduce_once, SUM_SLOTS
    load_limbs SUM(0), 8, a1
    load_modulus
    reduce_once_and_store 0
finish fp_reduce_once

begin fp_add, SUM_SLOTS
    load_limbs SUM(0), 8, a1
    add_words 0, 8, 0, a2, A
    load_modulus
    reduce_once_and_store 0
finish fp_add

begin fp_sub, SUM_SLOTS
    load_limbs SUM(0), 8, a1
    load_limbs A, 8, a2
    subtract_limbs 8, A, BORROW, MASK
    load_modulus
    r.sub   MASK, ZERO, BORROW
    correct_and_store add, 0
finish fp_sub
