/* Bit-sliced GIFT-128 on the base instruction set, with the key schedule on the fly. */
#include "round.h"

#define top_bit     a1
#define two_updates s0
#define order0      s1
#define order1      s2
#define order2      s3

/* Gathers bit k of every nibble in byte k. PermBits then only has to order the bytes. */
.macro gather slice
    unzip   \slice, \slice
    unzip   \slice, \slice
.endm

.macro round first, last, key1, key2
    sub_cells \first, \last
    .irp    slice, S0, S1, S2, S3
    gather  \slice
    .endr
    xperm8  \last, \last, order0
    xperm8  S1, S1, order1
    xperm8  S2, S2, order2
    rev8    \first, \first
    xor     S1, S1, \key1
    xor     S2, S2, \key2
    xor     \first, \first, top_bit
    xori    \first, \first, .Lconstant
    .if     .Lround + 8 < KEY_WORDS
    xperm4  \key1, \key1, two_updates
    .endif
    next_round
.endm

function gift128_encrypt
    enter   0, s0, s1, s2, s3
    each_word lw, 0, keys, t3, t2, t1, t0
    each_word lw, 0, block, S0, S1, S2, S3
    update_key t4, t0
    update_key t5, t1
    update_key t6, t2
    update_key a7, t3
    li      top_bit, 0x80000000
    li      two_updates, TWO_UPDATES
    li      order0, 0x01020300
    li      order1, 0x02030001
    li      order2, 0x03000102
    first_round
    .rept   ROUNDS / 8
    round   S0, S3, t0, t2
    round   S3, S0, t1, t3
    round   S0, S3, t2, t4
    round   S3, S0, t3, t5
    round   S0, S3, t4, t6
    round   S3, S0, t5, a7
    round   S0, S3, t6, t0
    round   S3, S0, a7, t1
    .endr
    each_word sw, 0, block, S0, S1, S2, S3
    leave   0, s0, s1, s2, s3
    ret
end_function gift128_encrypt
