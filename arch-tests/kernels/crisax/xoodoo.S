/* Xoodoo[12]: six instructions a round, or one. */
#include "../xoodyak/registers.h"
#include "state_file.h"

#define STATE A0, A1, A2, A3, B0, B1, B2, B3, C0, C1, C2, C3

.macro twelve_rounds
#ifdef PROCEDURE
    for_each crisax.xoodoo.round, 0, 12
#else
    .irp    iota, 0x058, 0x038, 0x3c0, 0x0d0, 0x120, 0x014, 0x060, 0x02c, 0x380, 0x0f0, 0x1a0, 0x012
    li      TEMP, \iota
    crisax.xoodoo.theta
    crisax.xoodoo.rhowest
    crisax.xor TEMP, zero, 0
    crisax.xoodoo.chi
    crisax.xoodoo.rhoeast
    .endr
#endif
.endm

/* See ../common/pinned.h for the calling convention. */
function xoodoo_rounds
    put_words 0, STATE
    twelve_rounds
    get_words 0, STATE
    jr      t0
end_function xoodoo_rounds

/* void xoodoo12(uint32_t state[12]) */
function xoodoo12
    load_words 0, a0, STATE
    twelve_rounds
    store_words 0, a0, STATE
    ret
end_function xoodoo12
