/* The field of 2^255 - 19 in four 64-bit limbs. Every function takes and gives any value below 2^256. */
#define B      1
#define SUM(k) (2+(k))
#define A      10
#define HIGH   14
#define LOW    16

#include "../common/full_radix.h"

#define PRODUCT_SLOTS (LOW+1-USE_ISE)
/* 2^256 modulo p */
#define WRAP 38

/* Adds `amount` to the sum and stores that. If the addition wraps, it leaves so small a value that
 * adding WRAP to the lowest limb cannot carry. */
.macro add_and_store amount
    .irp j, 0, 1, 2, 3
    r.add   SUM(\j), SUM(\j), \amount
    r.sltu  \amount, SUM(\j), \amount
    .endr
    wrap_if \amount
    r.add   SUM(0), SUM(0), \amount
    store_sum
.endm

/* Turns 1 into WRAP, and leaves 0. */
.macro wrap_if bit
    r.sub   \bit, ZERO, \bit
    r.andi  \bit, \bit, WRAP
.endm

.macro store_sum
    .irp j, 0, 1, 2, 3
    r.sd    SUM(\j), \j, a0
    .endr
.endm

/* Reduces the eight limbs of the sum; B holds WRAP. */
.macro reduce_and_store
    row     1, 0, A, SUM(4), 4, B
    r.mul   A, A, B
    add_and_store A
.endm

/* The pointer to b waits in t1, the slot of the last limb to be written. */
begin fe_mul, PRODUCT_SLOTS
    mv      t1, a2
    load_limbs A, 4, a1
    r.ld    B, 0, t1
    row     0, 0, SUM(4), A, 4, B, r.ld B, 1, t1
    row     1, 1, SUM(5), A, 4, B, r.ld B, 2, t1
    row     1, 2, SUM(6), A, 4, B, r.ld B, 3, t1
    row     1, 3, SUM(7), A, 4, B, r.li B, WRAP
    reduce_and_store
finish fe_mul

begin fe_sqr, PRODUCT_SLOTS
    load_limbs A, 4, a1
#if USE_ISE
    /* With the ISE, doubling the mixed products costs as much as computing them twice. */
    row     0, 0, SUM(4), A, 4, A
    row     1, 1, SUM(5), A, 4, A+1
    row     1, 2, SUM(6), A, 4, A+2
    row     1, 3, SUM(7), A, 4, A+3, r.li B, WRAP
#else
    row     0, 1, SUM(4), A+1, 3, A
    row     1, 3, SUM(5), A+2, 2, A+1
    row     1, 5, SUM(6), A+3, 1, A+2
    r.mul   SUM(0), A, A
    r.mulhu HIGH, A, A
    r.srli  SUM(7), SUM(6), 63
    .irp k, 6, 5, 4, 3, 2
    r.srli  LOW, SUM(\k-1), 63
    r.slli  SUM(\k), SUM(\k), 1
    r.or    SUM(\k), SUM(\k), LOW
    .endr
    r.slli  SUM(1), SUM(1), 1
    /* The low half of a square is never all ones, so it can take in a carry. */
    .irp j, 1, 2, 3
    r.mul   LOW, A+\j, A+\j
    r.add   SUM(2*\j-1), SUM(2*\j-1), HIGH
    r.sltu  B, SUM(2*\j-1), HIGH
    r.mulhu HIGH, A+\j, A+\j
    r.add   LOW, LOW, B
    add_carrying SUM(2*\j), LOW, HIGH
    .endr
    r.add   SUM(7), SUM(7), HIGH
    r.li    B, WRAP
#endif
    reduce_and_store
finish fe_sqr

begin fe_mul_a24, HIGH+2
    load_limbs A, 4, a1
    r.li    B, 121665
    row     0, 0, SUM(4), A, 4, B, r.li B, WRAP
    r.mul   SUM(4), SUM(4), B
    add_and_store SUM(4)
finish fe_mul_a24

begin fe_add
    mv      t1, a2
    load_limbs SUM(0), 4, a1
    add_words 0, 4, 0, t1, A, may_carry=1
    wrap_if A
    add_and_store A
finish fe_add

begin fe_sub
    load_limbs A, 4, a2
    load_limbs SUM(0), 4, a1
    subtract_limbs 4, A, SUM(4), SUM(5)
    wrap_if SUM(4)
    .irp j, 0, 1, 2, 3
    r.sltu  SUM(5+\j), SUM(\j), SUM(4+\j)
    r.sub   SUM(\j), SUM(\j), SUM(4+\j)
    .endr
    /* A second borrow leaves so large a value that a third cannot follow. */
    wrap_if SUM(8)
    r.sub   SUM(0), SUM(0), SUM(8)
    store_sum
finish fe_sub
