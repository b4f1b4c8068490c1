/* The base Keccak-f[200], with three of its macros replaced. */
#define USE_ZBKB
#define BIT_STRIDE 1
#define BIT_ZERO   0x01010101

#include "../keccak/f200_rounds.h"
#include "isecheck_ise.h"

.purgem parity
.macro parity to, l0, l1, l2, l3, l4
    crisax.xor3 \to, \l0, \l1, \l2
    crisax.xor3 \to, \to, \l3, \l4
.endm

.purgem apply_rotated
.macro apply_rotated op, to, value, from, amount, temp
    crisax.rotxor \to, \value, \from, \amount
.endm

/* A lane may use the new value of the next one, but needs the old value of the one after that. */
.purgem chi
.macro chi y, l0, l1, l2, l3, l4
    andn    a4, \l0, \l4
    crisax.xornotand \l0, \l0, \l1, \l2
    crisax.xornotand \l2, \l2, \l3, \l4
    crisax.xornotand \l4, \l4, \l0, \l1
    crisax.xornotand \l1, \l1, \l2, \l3
    xor     \l3, \l3, a4
.endm

#include "../keccak/f200_base.S"
