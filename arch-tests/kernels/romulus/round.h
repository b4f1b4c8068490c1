/* What the assembler works out about each round of Skinny-128-384+, so that the core need not. */
#ifndef SKINNY_ROUND_H
#define SKINNY_ROUND_H

#include "../common/asm.h"

#define ROUNDS 40

#define NIBBLE(list, n) ((list) >> (4 * (n)) & 15)

/* A round adds the eight cells that began in the upper half of the tweakey if its number is even,
 * and otherwise those of the lower half. This is the place in that half from which a cell came. */
#define ORIGIN(cell) (NIBBLE(.Lorigins, cell) & 7)

/* Fix-slicing moves no cell of the state. These say where a row lies, and by how many columns
 * it has yet to turn right. */
#define POSITION(row) (((row) - .Lround) & 3)
#define LAG(row)      NIBBLE(.Llags, row)

.macro first_round
    .set    .Lround, 0
    .set    .Lconstant, 1
    .set    .Lorigins, 0x76543210
    .set    .Llower_origins, 0x76543210
    .set    .Llags, 0
.endm

.macro next_round
    .set    .Lround, .Lround + 1
    .set    .Lconstant, (.Lconstant << 1 & 0x3f) | (~((.Lconstant >> 5) ^ (.Lconstant >> 4)) & 1)
    /* The tweakey's upper half moves down as it is, and the lower half comes up shuffled. */
    .set    .Lshuffled, 0
    .irp    cell, 3, 4, 6, 2, 5, 0, 7, 1
    .set    .Lshuffled, (.Lshuffled << 4) | NIBBLE(.Llower_origins, \cell)
    .endr
    .set    .Llower_origins, .Lorigins
    .set    .Lorigins, .Lshuffled
    /* Row i turns by i columns, and MixColumns makes it row i + 1. */
    .set    .Llags, .Llags + 0x3210
    .set    .Llags, ((.Llags << 4) | (.Llags >> 12)) & 0x3333
.endm

.macro xor_constant register, value, spare
    .if     (\value) >= 2048
    li      \spare, \value
    xor     \register, \register, \spare
    .elseif (\value) != 0
    xori    \register, \register, \value
    .endif
.endm

#endif
