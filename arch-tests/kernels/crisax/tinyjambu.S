/* TinyJAMBU's keyed permutation: four instructions for 128 steps, or one. */
#include "state_file.h"

#define STATE   a0, a1, a2, a3
#define KEY     a4, a5, a6, a7
#define SCRATCH a2, a3, a4, a5

.macro clock steps
    .rept   \steps / 128
#ifdef PROCEDURE
    crisax.tinyjambu.update
#else
    for_each crisax.tinyjambu.rotorblock, 0, 4
#endif
    .endr
.endm

/* The mode's entries, which work on STATE and KEY, and return to t0. */
.irp steps, 640, 1024
function tinyjambu_p\steps\()_registers
    put_words 0, STATE, KEY
    clock   \steps
    get_words 0, STATE
    jr      t0
end_function tinyjambu_p\steps\()_registers
.endr

/* void tinyjambu_p1024(uint32_t state[4], const uint32_t key[4]) */
function tinyjambu_p1024
    load_words 0, a0, SCRATCH
    load_words 4, a1, SCRATCH
    clock   1024
    store_words 0, a0, SCRATCH
    ret
end_function tinyjambu_p1024
