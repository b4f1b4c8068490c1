/* The pre-output generator of Grain-128AEADv2: three instructions for 32 clocks, or one. */
#include "../grain/grain.h"
#include "state_file.h"

.macro clock32 output
#ifdef PROCEDURE
    crisax.grain.keystream \output
#else
    crisax.grain.blockrotxor \output
    crisax.grain.nfsr zero
    crisax.grain.lfsr zero
#endif
.endm

function grain_clock32
    load_two_quads a0
    clock32 a1
    store_two_quads a0
    mv      a0, a1
    ret
end_function grain_clock32

/* Even bits of the pre-output encrypt, and odd bits authenticate. */
.macro split offset, first, second
    unzip   \first, \first
    unzip   \second, \second
    pack    t0, \first, \second
    srli    \first, \first, 16
    srli    \second, \second, 16
    pack    \first, \first, \second
    sw      t0, \offset(a1)
    sw      \first, CHUNK_BYTES + \offset(a1)
.endm

function grain_keystream
    load_two_quads a0
    add     a2, a1, a2
    .balign 4
1:  .irp    output, a3, a4, a5, a6
    clock32 \output
    .endr
    split   0, a3, a4
    split   4, a5, a6
    addi    a1, a1, 8
    bne     a1, a2, 1b
    store_two_quads a0
    ret
end_function grain_keystream
