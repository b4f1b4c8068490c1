/* Fix-sliced GIFT-128 with the gift-fs ISE. */
#include "fixsliced.h"
#include "isecheck_ise.h"

#define even_bits     t2
#define low_even_bits t3

.macro turn_slices phase, first
    .if     \phase == 0
    gift.rori.n \first, \first, 1
    gift.rori.n S1, S1, 2
    gift.rori.n S2, S2, 3
    .elseif \phase == 1
    gift.rori.h \first, \first, 4
    gift.rori.h S1, S1, 8
    gift.rori.h S2, S2, 12
    .elseif \phase == 2
    /* A group is two neighbouring bits and the two that lie half a word away. */
    gift.swapmove \first, \first, low_even_bits, 1
    rori    \first, \first, 16
    gift.swapmove S1, S1, even_bits, 1
    rori    S2, S2, 16
    gift.swapmove S2, S2, low_even_bits, 1
    .elseif \phase == 3
    gift.rori.b \first, \first, 6
    gift.rori.b S1, S1, 4
    gift.rori.b S2, S2, 2
    .else
    rori    \first, \first, 24
    rori    S1, S1, 16
    rori    S2, S2, 8
    .endif
.endm

function gift128_encrypt
    li      even_bits, 0x55555555
    srli    low_even_bits, even_bits, 16
    encrypt_block
    ret
end_function gift128_encrypt

#define schedule a0

.macro store_keys round, key1, key2
    each_word sw, (8 * (\round)), schedule, \key1, \key2
.endm

/* Ten rounds on, the two words have exchanged their slices. S1's new word has had two updates and
 * S2's three, which gift.key.updfix applies without leaving the phase's bit order. */
.macro ten_rounds_on round, key1, key2
    gift.key.updfix \key1, \key1, (2 * (.Lround % 5))
    gift.key.updfix \key2, \key2, (2 * (.Lround % 5) + 1)
    store_keys \round, \key1, \key2
.endm

/* The keys of one of the first ten rounds, and of every tenth round after it. */
.macro round_keys key1, key2
    .if     .Lround % 5 == 4
    mv      a2, \key1
    mv      a3, \key2
    .else
    gift.key.reorg a2, \key1, (.Lround % 5)
    gift.key.reorg a3, \key2, (.Lround % 5)
    .endif
    store_keys .Lround, a2, a3
    ten_rounds_on (.Lround + 10), a3, a2
    ten_rounds_on (.Lround + 20), a2, a3
    ten_rounds_on (.Lround + 30), a3, a2
    .if     .Lround < 8
    gift.key.updstd \key1, \key1
    .endif
    next_round
.endm

function gift128_schedule
    each_word lw, 0, keys, t3, t2, t1, t0
    first_round
    .rept   2
    round_keys t0, t2
    round_keys t1, t3
    round_keys t2, t0
    round_keys t3, t1
    .endr
    round_keys t0, t2
    round_keys t1, t3
    ret
end_function gift128_schedule
