/* Skinny-128-384+, as ../romulus/skinny_table_ise.h declares it: four instructions for four rounds,
 * or one. Nothing is worth computing ahead, so a schedule is only TK2 and TK3. */
#include "state_file.h"

#define ROWS t0, t1, t2, t3

.macro four_rounds n
#ifdef PROCEDURE
    crisax.skinny.rounds \n
#else
    crisax.skinny.quadruple \n
    .if     \n < 9
    crisax.skinny.permutetk 1, 4
    crisax.skinny.permutetk 2, 4
    crisax.skinny.permutetk 3, 4
    .endif
#endif
.endm

function skinny_tweakey23
    each_word lw, 0, a1, ROWS
    each_word sw, 0, a0, ROWS
    each_word lw, 0, a2, ROWS
    each_word sw, 16, a0, ROWS
    ret
end_function skinny_tweakey23

function skinny_rounds
    addi    a4, a3, 16
    j       skinny_encrypt
end_function skinny_rounds

/* The block is at a0, TK1 in a1 and a2, TK2 at a3 and TK3 at a4. */
function skinny_encrypt
    load_words 0, a0, ROWS
    put_words 4, a1, a2, zero, zero
    load_words 8, a3, ROWS
    load_words 12, a4, ROWS
    for_each four_rounds, 0, 10
    store_words 0, a0, ROWS
    ret
end_function skinny_encrypt
