/* PHOTON-256, with a row in each word: seven instructions a round, or one. */
#include "state_file.h"

/* void photon256(photon_state *) */
function photon256
    load_two_quads a0
#ifdef PROCEDURE
    for_each crisax.photon.round, 0, 12
#else
    .irp    rc, 1, 3, 7, 14, 13, 11, 6, 12, 9, 2, 5, 10
    crisax.xorimd4 \rc, (\rc^1), 0
    crisax.xorimd4 (\rc^3), (\rc^7), 1
    crisax.xorimd4 (\rc^15), (\rc^14), 2
    crisax.xorimd4 (\rc^12), (\rc^8), 3
    crisax.photon.sbox
    crisax.photon.shiftror
    crisax.photon.mixcolumns
    .endr
#endif
    store_two_quads a0
    ret
end_function photon256
