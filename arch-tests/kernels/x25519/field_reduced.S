/* The field of 2^255 - 19 in five limbs of radix 2^51. field.h has the bounds on the limbs. */
#define B        1
#define A        3
#define SUM(k)   (8+(k))
#define NINETEEN 14
#define PRODUCT  15

#include "../common/reduced_radix.h"

#define PRODUCT_SLOTS (PRODUCT+2-2*USE_ISE)
#define LIMBS         0, 1, 2, 3, 4
/* The factors share the scaling, since neither has room for all of it. */
#define A_SCALE (5-5*USE_ISE)
#define B_SCALE (SCALE-A_SCALE)

.macro load_factor
    load_limbs A, 5, a1
    r.li    NINETEEN, 19
    .if A_SCALE
    .irp j, LIMBS
    r.slli  A+\j, A+\j, A_SCALE
    .endr
    .endif
    empty_columns 0, 5
.endm

/* Column 5 wraps to column 0. Then each limb passes its carry on, all at once. */
.macro carry_and_store
    limb_mask B
    drain
    r.srli  A, SUM(4), RADIX
    r.mul   SUM(5), SUM(5), NINETEEN
    r.mul   A, A, NINETEEN
    .irp j, 4, 3, 2, 1
    .if \j == 1
    r.add   SUM(0), SUM(0), SUM(5)
    .endif
    r.and   SUM(\j), SUM(\j), B
    carry   SUM(\j), SUM(\j), SUM(\j-1), A+1
    .endr
    r.and   SUM(0), SUM(0), B
    r.add   SUM(0), SUM(0), A
    .irp j, 4, 3, 2, 1, 0
    r.sd    SUM(\j), \j, a0
    .endr
.endm

/* From row i on, the products of limb 5 - i of a wrap around, so that limb is multiplied by 19. */
begin fe_mul, PRODUCT_SLOTS
    load_factor
    .irp i, LIMBS
    r.ld    B, \i, a2
    .if \i
    r.mul   A+5-\i, A+5-\i, NINETEEN
    .endif
    .if B_SCALE
    r.slli  B, B, B_SCALE
    .endif
    .irp column, 4, 3, 2, 1, 0
    mac     \column, A+(\column+5-\i)%5, B
    .endr
    .endr
    carry_and_store
finish fe_mul

.macro twice limb
    r.slli  B, \limb, B_SCALE-A_SCALE+1
.endm

/* For the product of a limb with itself, or with 19 times itself. */
.macro mac_once column, a, limb
#if USE_ISE
    mac     \column, \a, \limb
#else
    r.slli  B, \limb, B_SCALE-A_SCALE
    mac     \column, \a, B
#endif
.endm

#define A3_WRAPPED A
#define A4_WRAPPED 2

begin fe_sqr, PRODUCT_SLOTS
    load_factor
    r.mul   A4_WRAPPED, A+4, NINETEEN
    twice   A
    .irp j, 4, 3, 2, 1
    mac     \j, A+\j, B
    .endr
    mac_once 0, A, A
    r.mul   A3_WRAPPED, A+3, NINETEEN
    twice   A+1
    mac     4, A+3, B
    mac     3, A+2, B
    mac     0, A4_WRAPPED, B
    mac_once 2, A+1, A+1
    twice   A+2
    mac     1, A4_WRAPPED, B
    mac     0, A3_WRAPPED, B
    mac_once 4, A+2, A+2
    twice   A+3
    mac     2, A4_WRAPPED, B
    mac_once 1, A3_WRAPPED, A+3
    mac_once 3, A4_WRAPPED, A+4
    carry_and_store
finish fe_sqr

begin fe_mul_a24, PRODUCT_SLOTS
    load_limbs A, 5, a1
    r.li    NINETEEN, 19
    r.li    B, (121665<<SCALE)
    empty_columns 0, 5
    .irp j, 4, 3, 2, 1, 0
    mac     \j, A+\j, B
    .endr
    carry_and_store
finish fe_mul_a24

begin fe_add
    load_limbs A, 5, a1
    load_limbs SUM(0), 5, a2
    .irp j, LIMBS
    r.add   A+\j, A+\j, SUM(\j)
    r.sd    A+\j, \j, a0
    .endr
finish fe_add

/* a + 2p - b, so that no limb turns negative. Those of 2p are 2^52 - 38, and then 2^52 - 2. */
begin fe_sub
    load_limbs A, 5, a1
    load_limbs SUM(0), 5, a2
    limb_mask B
    r.slli  B, B, 1
    r.addi  A, A, -36
    .irp j, LIMBS
    r.add   A+\j, A+\j, B
    r.sub   A+\j, A+\j, SUM(\j)
    r.sd    A+\j, \j, a0
    .endr
finish fe_sub
