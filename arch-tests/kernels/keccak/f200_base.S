/* Keccak-f[200] with Zbkb. Each lane is repeated in all four bytes of its register. */
#define USE_ZBKB
#define BIT_STRIDE 1
#define BIT_ZERO   0x01010101

#include "f200_rounds.h"

.macro each_byte op
    .set    .Loffset, 0
    .irp    lane, LANES
    \op     \lane, .Loffset(a0)
    .set    .Loffset, .Loffset + 1
    .endr
.endm

/* void keccak_f200(uint8_t state[25]) */
function keccak_f200
    enter   LOCALS, CALLEE_SAVED
    sw      a0, STATE_POINTER
    each_byte lbu
    .irp    lane, LANES
    packh   \lane, \lane, \lane
    pack    \lane, \lane, \lane
    .endr
    all_rounds
    lw      a0, STATE_POINTER
    each_byte sb
    leave   LOCALS, CALLEE_SAVED
    ret
end_function keccak_f200
