/* Keccak-f[200]: six instructions a round, or one. */
#include "state_file.h"

#define STATE a1, a2, a3, a4, a5, a6, a7

/* void keccak_f200(uint8_t state[28]) */
function keccak_f200
    each_word lw, 0, a0, STATE
    put_words 0, STATE, zero
#ifdef PROCEDURE
    for_each crisax.keccak.round, 0, 18
#else
    .irp    iota, 0x01, 0x82, 0x8a, 0x00, 0x8b, 0x01, 0x81, 0x09, 0x8a, \
                  0x88, 0x09, 0x0a, 0x8b, 0x8b, 0x89, 0x03, 0x02, 0x80
    crisax.keccak.theta
    crisax.keccak.rho
    crisax.keccak.pi
    crisax.keccak.chi
    .if     \iota >= 16
    li      t0, \iota
    crisax.xor t0, zero, 0
    .elseif \iota
    crisax.xorimd4 \iota, 0, 0
    .endif
    .endr
#endif
    store_words 0, a0, STATE
    ret
end_function keccak_f200
