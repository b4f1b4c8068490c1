/* The layout of a slice without an ISE, chosen for pack and xperm4: the upper half of the word has
 * each cell's upper bit. In a half, a nibble is a row and a bit is a column.
 *
 * So a bit's number reads (half, row, row, column, column). zip rotates that number left and unzip
 * right, and xperm4 acts on whichever three digits are then the first. */
#ifndef SKINNY_FIXSLICED_BASE_H
#define SKINNY_FIXSLICED_BASE_H

#define LOW_BIT(position, column) (4 * (position) + (column))
#include "fixsliced.h"

/* The upper half of x changes places with the lower half of y. */
.macro exchange_halves x, y
    srli    t0, \x, 16
    pack    \x, \x, \y
    srli    \y, \y, 16
    pack    \y, t0, \y
.endm

/* Gathers the even bits of both words in x, and the odd bits in y. */
.macro unzip_pair x, y
    unzip   \x, \x
    unzip   \y, \y
    exchange_halves \x, \y
.endm

.macro zip_pair x, y
    exchange_halves \x, \y
    zip     \x, \x
    zip     \y, \y
.endm

#endif
