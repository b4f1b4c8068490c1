/* The rounds of Keccak-f[200] on four interleaved states. */
#define BIT_STRIDE 4
#define BIT_ZERO   0xf

#include "f200_rounds.h"

/* void keccak_f200_interleaved(uint32_t lanes[25]) */
function keccak_f200_interleaved
    enter   LOCALS, CALLEE_SAVED
    sw      a0, STATE_POINTER
    each_word lw, 0, a0, LANES
    all_rounds
    lw      a0, STATE_POINTER
    each_word sw, 0, a0, LANES
    leave   LOCALS, CALLEE_SAVED
    ret
end_function keccak_f200_interleaved
