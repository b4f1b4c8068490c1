/* Between little-endian 64-bit words and limbs of RADIX bits, with no branch on their values. */
#ifndef KERNELS_LIMBS_H
#define KERNELS_LIMBS_H

#include <stdint.h>

#include "loops.h"

#define LIMB_MASK (UINT64_MAX >> (64 - RADIX))

/* Hides a value's range from the compiler, which would turn arithmetic on a mask into a branch. */
static inline uint64_t opaque(uint64_t value) {
    __asm__("" : "+r"(value));
    return value;
}

static inline void split_words(uint64_t *limbs, unsigned limb_count, const uint64_t *words,
                               unsigned word_count) {
    UNROLLED
    for (unsigned i = 0; i < limb_count; i++) {
        const unsigned word = RADIX * i / 64, shift = RADIX * i % 64;
        uint64_t limb = words[word] >> shift;
        if (shift + RADIX > 64 && word + 1 < word_count) limb |= words[word + 1] << (64 - shift);
        limbs[i] = limb & LIMB_MASK;
    }
}

/* For limbs of at most RADIX bits. Bits past the last word are dropped. */
static inline void join_limbs(uint64_t *words, unsigned word_count, const uint64_t *limbs,
                              unsigned limb_count) {
    UNROLLED
    for (unsigned i = 0; i < word_count; i++) {
        const unsigned limb = 64 * i / RADIX, shift = 64 * i % RADIX;
        words[i] = limbs[limb] >> shift;
        for (unsigned next = 1; next * RADIX - shift < 64 && limb + next < limb_count; next++) {
            words[i] |= limbs[limb + next] << (next * RADIX - shift);
        }
    }
}

#endif
