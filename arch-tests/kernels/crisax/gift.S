/* Bit-sliced GIFT-128, with the key schedule on the fly: four instructions a round, or one for five. */
#include "state_file.h"

#define BLOCK a2, a3, a4, a5
#define KEY   t0, t1, t2, t3

#ifndef PROCEDURE
.macro round n
    crisax.gift.subcells
    crisax.gift.permbits
    crisax.gift.addkey \n
    .if     \n < 39
    crisax.gift.keyupdate
    .endif
.endm
#endif

/* void gift128_encrypt(uint32_t block[4], const gift128_key *)
 * The mode has each even key word in a high half, and the instructions want it in the low one. */
function gift128_encrypt
    load_words 0, a0, BLOCK
    each_word lw, 0, a1, KEY
#ifdef PROCEDURE
    .irp    word, KEY
    rori    \word, \word, 16
    .endr
    put_words 4, KEY
    /* An eighth quintuple would save four cycles, but leave crisax.gift.round out of all fuzzing. */
    for_each crisax.gift.quintuple, 0, 7
    for_each crisax.gift.round, 35, 40
#else
    put_words 4, KEY
    li      t0, 0xffff
    li      t1, 16
    .irp    word, 4, 5, 6, 7
    crisax.swapmove t0, t1, \word, \word
    .endr
    for_each round, 0, 40
#endif
    store_words 0, a0, BLOCK
    ret
end_function gift128_encrypt
