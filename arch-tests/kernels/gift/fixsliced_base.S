/* Fix-sliced GIFT-128 on the base instruction set. */
#include "fixsliced.h"

/* Indices for xperm4. The first three turn each half of a word right by so many nibbles. */
#define turn1        t2
#define turn2        t3
#define turn3        t4
#define swap_nibbles t5
#define low_three    t6

/* Masks for crisax-atomic: so many low bits of each nibble, or of each byte. */
#define low_one   t5
#define low_two   spare
#define byte_two  s0
#define byte_four s1
#define byte_six  s2

/* zip and unzip rotate the five bits of a bit's number. One of them is often enough to make a
 * group's members whole nibbles or bytes apart, which a single instruction can turn. */
.macro zipped_xperm4 slice, index
    zip     \slice, \slice
    xperm4  \slice, \slice, \index
    unzip   \slice, \slice
.endm

.macro unzipped_rori slice, bits
    unzip   \slice, \slice
    rori    \slice, \slice, \bits
    zip     \slice, \slice
.endm

.macro turn_slices phase, first
    .if     \phase == 0
#ifdef USE_ATOMIC
    crisax.xorrotgift \first, \first, low_three, 1, 3
    crisax.xorrotgift S1, S1, low_two, 2, 2
    crisax.xorrotgift S2, S2, low_one, 3, 1
#else
    slli    spare, \first, 3
    srli    \first, \first, 1
    andn    spare, spare, low_three
    and     \first, \first, low_three
    or      \first, \first, spare
    zipped_xperm4 S1, swap_nibbles
    andn    spare, S2, low_three
    and     S2, S2, low_three
    srli    spare, spare, 3
    slli    S2, S2, 1
    or      S2, S2, spare
#endif
    .elseif \phase == 1
    xperm4  \first, \first, turn1
    xperm4  S1, S1, turn2
    xperm4  S2, S2, turn3
    .elseif \phase == 2
    unzipped_rori \first, 8
    unzipped_rori S1, 16
    unzipped_rori S2, 24
    .elseif \phase == 3
#ifdef USE_ATOMIC
    crisax.xorrotgift \first, \first, byte_two, 6, 2
    crisax.xorrotgift S1, S1, byte_four, 4, 4
    crisax.xorrotgift S2, S2, byte_six, 2, 6
#else
    zipped_xperm4 \first, turn3
    zipped_xperm4 S1, turn2
    zipped_xperm4 S2, turn1
#endif
    .else
    rori    \first, \first, 24
    rori    S1, S1, 16
    rori    S2, S2, 8
    .endif
.endm

function gift128_encrypt
    li      turn1, 0x47650321
    li      turn2, 0x54761032
    li      turn3, 0x65472103
#ifdef USE_ATOMIC
    enter   0, byte_two, byte_four, byte_six
    li      low_one, 0x11111111
    li      low_two, 0x33333333
    li      low_three, 0x77777777
    li      byte_two, 0x03030303
    li      byte_four, 0x0f0f0f0f
    li      byte_six, 0x3f3f3f3f
    encrypt_block
    leave   0, byte_two, byte_four, byte_six
#else
    li      swap_nibbles, 0x67452301
    li      low_three, 0x77777777
    encrypt_block
#endif
    ret
end_function gift128_encrypt

#define schedule    a0
#define two_updates a2

/* Stores a key word in the bit order that the slices have at the end of this round. */
.macro store_key word, offset
    .if     .Lround % 5 == 4
    sw      \word, 8 * .Lround + \offset(schedule)
    .else
    .if     .Lround % 5 == 0
    rev8    a3, \word
    zip     a3, a3
    zip     a3, a3
    .elseif .Lround % 5 == 1
    rori    a3, \word, 16
    unzip   a3, a3
    brev8   a3, a3
    .elseif .Lround % 5 == 2
    brev8   a3, \word
    zip     a3, a3
    rori    a3, a3, 16
    .else
    unzip   a3, \word
    unzip   a3, a3
    rev8    a3, a3
    .endif
    sw      a3, 8 * .Lround + \offset(schedule)
    .endif
.endm

.macro round_keys key1, key2
    store_key \key1, 0
    store_key \key2, 4
    .if     .Lround + 8 < KEY_WORDS
    xperm4  \key1, \key1, two_updates
    .endif
    next_round
.endm

function gift128_schedule
    each_word lw, 0, keys, t3, t2, t1, t0
    li      two_updates, TWO_UPDATES
    update_key t4, t0
    update_key t5, t1
    update_key t6, t2
    update_key a7, t3
    first_round
    .rept   ROUNDS / 8
    round_keys t0, t2
    round_keys t1, t3
    round_keys t2, t4
    round_keys t3, t5
    round_keys t4, t6
    round_keys t5, a7
    round_keys t6, t0
    round_keys a7, t1
    .endr
    ret
end_function gift128_schedule
