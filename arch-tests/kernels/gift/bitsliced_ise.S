/* Bit-sliced GIFT-128 with the gift-bs ISE, with the key schedule on the fly. */
#include "isecheck_ise.h"
#include "round.h"

#define top_bit a1

.macro round first, last, key1, key2
    sub_cells \first, \last
    gift.permbits.step \last, \last, 24
    gift.permbits.step S1, S1, 16
    gift.permbits.step S2, S2, 8
    gift.permbits.step \first, \first, 0
    xor     S1, S1, \key1
    xor     S2, S2, \key2
    xor     \first, \first, top_bit
    xori    \first, \first, .Lconstant
    .if     .Lround + 4 < KEY_WORDS
    gift.key.updstd \key1, \key1
    .endif
    next_round
.endm

function gift128_encrypt
    each_word lw, 0, block, S0, S1, S2, S3
    each_word lw, 0, keys, t3, t2, t1, t0
    li      top_bit, 0x80000000
    first_round
    .rept   ROUNDS / 4
    round   S0, S3, t0, t2
    round   S3, S0, t1, t3
    round   S0, S3, t2, t0
    round   S3, S0, t3, t1
    .endr
    each_word sw, 0, block, S0, S1, S2, S3
    ret
end_function gift128_encrypt
