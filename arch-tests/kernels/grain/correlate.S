/* The inner products of Grain's authenticator; grain.h describes the function. */
#include "../common/asm.h"
#include "grain.h"
#include "tap.h"

/* Each collects the products for one bit of a lane's sum, which is its parity in the end. */
#define SUMS_0      s0, s1, s2, s3
#define SUMS_4      s4, s5, s6, s7
#define SUMS_8      s8, s9, s10, s11
#define SUMS_12     t3, t4, t5, t6

#define AT          a0
#define LAST        a1
#define SCRATCH     a2
#define KEY         a3
#define OUT         ra
#define STRIDE      (8 * LANES)

#define SAVED       ra, SUMS_0, SUMS_4, SUMS_8
#define LANE_START  0(sp)
#define OUT_END     4(sp)

.macro delay to, current, previous, bits
    tap_using SCRATCH, \to, \current, \previous, (32 - \bits)
.endm

.macro add_product sum, data
    and     SCRATCH, \data, KEY
    xor     \sum, \sum, SCRATCH
.endm

.macro add_products data, key, previous_key, key_delay, sum0, sum1, sum2, sum3
    delay   KEY, \key, \previous_key, \key_delay
    add_product \sum0, \data
    add_product \sum1, t0
    add_product \sum2, t1
    add_product \sum3, t2
.endm

/* Only the difference between two delays matters, so 3 of the data and 4 of the key give all 16. */
.macro next_group data, key, previous_data, previous_key
    each_word lw, STRIDE, AT, \data, \key
    addi    AT, AT, STRIDE
    delay   t0, \data, \previous_data, 1
    delay   t1, \data, \previous_data, 2
    delay   t2, \data, \previous_data, 3
    add_products \data, \key, \previous_key, 15, SUMS_0
    add_products \data, \key, \previous_key, 11, SUMS_4
    add_products \data, \key, \previous_key, 7, SUMS_8
    add_products \data, \key, \previous_key, 3, SUMS_12
.endm

/* Folds y into x. If bit i of each belonged to its sum i modulo `width`, bit i of x now belongs to
 * sum i modulo 2 `width`, counting those of x first. KEY masks the places of y's sums. */
.macro fold x, y, width
    xor     SCRATCH, \x, \y
    and     SCRATCH, SCRATCH, KEY
    xor     \x, \x, SCRATCH
    xor     \y, \y, SCRATCH
    rori    \y, \y, \width
    xor     \x, \x, \y
.endm

.macro fold_pairs width, x, y, others:vararg
    fold    \x, \y, \width
    .ifnb \others
    fold_pairs \width, \others
    .endif
.endm

function grain_correlate
    enter   8, SAVED
    mv      OUT, a2
    addi    a2, a2, 4 * LANES
    sw      a2, OUT_END

1:  sw      AT, LANE_START
    each_word lw, 0, AT, a4, a5
    .irp    sum, SUMS_0, SUMS_4, SUMS_8, SUMS_12
    li      \sum, 0
    .endr
    .balign 4
2:  next_group a6, a7, a4, a5
    beq     AT, LAST, 3f
    next_group a4, a5, a6, a7
    bne     AT, LAST, 2b

3:  lw      AT, LANE_START
    lw      a4, OUT_END
    li      KEY, 0xaaaaaaaa
    fold_pairs 1, SUMS_0, SUMS_4, SUMS_8, SUMS_12
    li      KEY, 0xcccccccc
    fold_pairs 2, s0, s2, s4, s6, s8, s10, t3, t5
    li      KEY, 0xf0f0f0f0
    fold_pairs 4, s0, s4, s8, t3
    li      KEY, 0xff00ff00
    fold    s0, s8, 8
    srli    SCRATCH, s0, 16
    xor     s0, s0, SCRATCH
    sw      s0, 0(OUT)

    addi    AT, AT, 8
    addi    LAST, LAST, 8
    addi    OUT, OUT, 4
    bne     OUT, a4, 1b
    leave   8, SAVED
    ret
end_function grain_correlate
