/* SPARKLE-384: eight instructions a step, or one. */
#include "../sparkle/registers.h"
#include "state_file.h"

#define STATE X0, Y0, X1, Y1, X2, Y2, X3, Y3, X4, Y4, X5, Y5

#ifdef PROCEDURE
#define step crisax.sparkle.step
#else
.macro step n
    .set    .Lindex, 0
    .irp    c, 0xb7e15162, 0xbf715880, 0x38b4da56, 0x324e7738, 0xbb1185eb, 0x4f7c7b57, 0xcfbfa1c8, 0xc2b3293d
    .if     .Lindex == \n % 8
    li      SPARE_X, \c
    .endif
    .set    .Lindex, .Lindex + 1
    .endr
    crisax.xor zero, SPARE_X, 0
    crisax.xorimd4 0, \n, 1
    crisax.sparkle.arx 0
    crisax.sparkle.arx 1
    crisax.sparkle.arx 2
    crisax.sparkle.linear
.endm
#endif

/* See ../common/pinned.h for the calling convention. */
function sparkle_first_7_steps
    put_words 0, STATE
    for_each step, 0, 7
    get_words 0, STATE
    jr      t0
end_function sparkle_first_7_steps

/* Call it straight after the above, which leaves the state in the state file too. */
function sparkle_last_4_steps
    for_each step, 7, 11
    get_words 0, STATE
    jr      t0
end_function sparkle_last_4_steps

/* void sparkle384_11(uint32_t state[12]) */
function sparkle384_11
    load_words 0, a0, STATE
    for_each step, 0, 11
    store_words 0, a0, STATE
    ret
end_function sparkle384_11
