/* The field of p = 2^255 - 19, in limbs of RADIX bits. A result may overwrite an operand.
 *
 * In radix 2^64 an element is any value below 2^256. In radix 2^51 it is tight or loose:
 * a product takes loose elements and is tight; a sum or difference takes tight ones and is loose. */
#ifndef X25519_FIELD_H
#define X25519_FIELD_H

#include "../common/limbs.h"

#if RADIX == 64
#define LIMBS      4
#define TIGHT_LIMB UINT64_MAX
#define LOOSE_LIMB UINT64_MAX
#else
#define LIMBS      5
#define TIGHT_LIMB ((1ull << 51) + (1ull << 17))
#define LOOSE_LIMB ((1ull << 53) - 1)
#endif

typedef struct {
    uint64_t limb[LIMBS];
} fe;

void fe_add(fe *sum, const fe *a, const fe *b);
void fe_sub(fe *difference, const fe *a, const fe *b);
void fe_mul(fe *product, const fe *a, const fe *b);
void fe_sqr(fe *square, const fe *a);
void fe_mul_a24(fe *product, const fe *a);

/* All 256 bits count, and the element is tight. */
void fe_from_bytes(fe *a, const uint8_t bytes[32]);
/* Gives the value below p. */
void fe_to_bytes(uint8_t bytes[32], const fe *a);

#endif
