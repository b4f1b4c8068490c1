/* Byte strings, and words of a stated byte order at any alignment. */
#ifndef REF_BYTES_H
#define REF_BYTES_H

#include <stddef.h>
#include <stdint.h>

static inline uint32_t load32_le(const uint8_t *p) {
    return (uint32_t)p[0] | (uint32_t)p[1] << 8 | (uint32_t)p[2] << 16 | (uint32_t)p[3] << 24;
}

static inline uint32_t load32_be(const uint8_t *p) {
    return (uint32_t)p[0] << 24 | (uint32_t)p[1] << 16 | (uint32_t)p[2] << 8 | (uint32_t)p[3];
}

static inline uint64_t load64_le(const uint8_t *p) {
    return (uint64_t)load32_le(p + 4) << 32 | load32_le(p);
}

static inline uint64_t load64_be(const uint8_t *p) {
    return (uint64_t)load32_be(p) << 32 | load32_be(p + 4);
}

static inline void store32_le(uint8_t *p, uint32_t x) {
    for (unsigned i = 0; i < 4; i++) p[i] = (uint8_t)(x >> 8 * i);
}

static inline void store32_be(uint8_t *p, uint32_t x) {
    for (unsigned i = 0; i < 4; i++) p[3 - i] = (uint8_t)(x >> 8 * i);
}

static inline void store64_le(uint8_t *p, uint64_t x) {
    for (unsigned i = 0; i < 8; i++) p[i] = (uint8_t)(x >> 8 * i);
}

static inline void store64_be(uint8_t *p, uint64_t x) {
    for (unsigned i = 0; i < 8; i++) p[7 - i] = (uint8_t)(x >> 8 * i);
}

/* A rotation takes any count from 0 to one less than the width. */
static inline uint8_t rotl8(uint8_t x, unsigned n) {
    return (uint8_t)((unsigned)x << n | (unsigned)x >> (8 - n));
}

static inline uint16_t rotr16(uint16_t x, unsigned n) {
    return (uint16_t)((uint32_t)x >> n | (uint32_t)x << (16 - n));
}

static inline uint32_t rotl32(uint32_t x, unsigned n) { return x << n | x >> (32 - n) % 32; }
static inline uint32_t rotr32(uint32_t x, unsigned n) { return x >> n | x << (32 - n) % 32; }
static inline uint64_t rotl64(uint64_t x, unsigned n) { return x << n | x >> (64 - n) % 64; }
static inline uint64_t rotr64(uint64_t x, unsigned n) { return x >> n | x << (64 - n) % 64; }

static inline size_t min_size(size_t a, size_t b) { return a < b ? a : b; }

static inline void xor_bytes(uint8_t *target, const uint8_t *source, size_t bytes) {
    for (size_t i = 0; i < bytes; i++) target[i] ^= source[i];
}

/* Copies the block that starts at data[at], for at <= data_bytes, and returns how many bytes of
 * data it holds. A short block is completed by the byte `padding` and then zeros.
 *
 * The offset is apart from the pointer because empty data may be NULL, and even NULL + 0 is
 * undefined. */
static inline size_t read_block(uint8_t *block, size_t block_bytes, const uint8_t *data,
                                size_t data_bytes, size_t at, uint8_t padding) {
    const size_t used = min_size(block_bytes, data_bytes - at);
    for (size_t i = 0; i < block_bytes; i++) block[i] = i < used ? data[at + i] : 0;
    if (used < block_bytes) block[used] = padding;
    return used;
}

#endif
