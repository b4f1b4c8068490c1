/* Field elements from and to bytes. */
#include <string.h>

#include "field.h"

/* The limb and the bit in it that stand for 2^255. */
#define TOP       (LIMBS - 1)
#define TOP_SHIFT (255 - RADIX * TOP)
#define TOP_MASK  ((1ull << TOP_SHIFT) - 1)

void fe_from_bytes(fe *a, const uint8_t bytes[32]) {
    uint64_t words[4];
    memcpy(words, bytes, sizeof words);
    split_words(a->limb, LIMBS, words, 4);
    if (RADIX < 64) a->limb[0] += 19 * opaque(words[3] >> 63);
}

/* Adds a small number, carries, and takes off the multiple of 2^255, which it returns. */
static uint64_t add_and_split(fe *a, uint64_t small) {
    unsigned __int128 carry = small;
    for (unsigned i = 0; i < TOP; i++) {
        carry += a->limb[i];
        a->limb[i] = (uint64_t)carry & LIMB_MASK;
        carry >>= RADIX;
    }
    carry += a->limb[TOP];
    a->limb[TOP] = (uint64_t)carry & TOP_MASK;
    return opaque((uint64_t)(carry >> TOP_SHIFT));
}

void fe_to_bytes(uint8_t bytes[32], const fe *a) {
    fe low = *a;
    uint64_t words[4];
    const uint64_t wrapped = 19 * add_and_split(&low, 0);
    /* low + wrapped is below 2p, and is at least p exactly if adding 19 reaches 2^255. */
    fe trial = low;
    add_and_split(&low, wrapped + 19 * add_and_split(&trial, wrapped + 19));
    join_limbs(words, 4, low.limb, LIMBS);
    memcpy(bytes, words, sizeof words);
}
