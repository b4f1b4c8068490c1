/* Ascon-p on bit-interleaved lanes: three instructions a round, or two. */
#include "../ascon/registers.h"
#include "state_file.h"

#define STATE X0_LO, X0_HI, X1_LO, X1_HI, X2_LO, X2_HI, X3_LO, X3_HI, X4_LO, X4_HI

/* The constant is n in its low nibble and ~n in its high one. */
.macro round n
    .set    .Leven, (\n & 1) | (\n >> 1 & 2)
    .set    .Lodd, (\n >> 1 & 1) | (\n >> 2 & 2)
    crisax.xorimd4 (5*.Leven^12), (5*.Lodd^12), 2
#ifdef PROCEDURE
    crisax.ascon.round
#else
    crisax.ascon.nonlinear
    crisax.ascon.linear
#endif
.endm

/* See ../common/pinned.h for the calling convention. */
.irp count, 6, 12
function ascon_rounds_\count
    put_words 0, STATE
    for_each round, (12-\count), 12
    get_words 0, STATE
    jr      t0
end_function ascon_rounds_\count
.endr

/* void ascon_p6(ascon_state *) */
function ascon_p6
    load_words 0, a0, STATE
    for_each round, 6, 12
    store_words 0, a0, STATE
    ret
end_function ascon_p6
