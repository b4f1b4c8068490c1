/* A 128-bit shift register. In memory, bit i is bit i % 8 of byte i / 8. */
#ifndef REF_REGISTER128_H
#define REF_REGISTER128_H

#include "bytes.h"

typedef struct {
    uint64_t low, high;
} register128;

static inline register128 register_load(const uint8_t bytes[16]) {
    const register128 r = {.low = load64_le(bytes), .high = load64_le(bytes + 8)};
    return r;
}

static inline void register_store(uint8_t bytes[16], register128 r) {
    store64_le(bytes, r.low);
    store64_le(bytes + 8, r.high);
}

static inline unsigned register_bit(register128 r, unsigned i) {
    return (unsigned)((i < 64 ? r.low : r.high) >> i % 64 & 1);
}

/* Drops bit 0, moves the others down, and puts `bit` in bit 127. */
static inline void register_shift_in(register128 *r, unsigned bit) {
    r->low = r->low >> 1 | r->high << 63;
    r->high = r->high >> 1 | (uint64_t)bit << 63;
}

#endif
