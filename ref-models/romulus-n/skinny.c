#include "skinny.h"

#include <string.h>

enum { ROUNDS = 40 };

static const uint8_t TWEAKEY_PERMUTATION[16] = {9, 15, 8, 13, 10, 14, 12, 11,
                                                0, 1,  2, 3,  4,  5,  6,  7};

/* x4 ^= NOR(x7, x6) and x0 ^= NOR(x3, x2) */
static unsigned nor_step(unsigned x) { return x ^ (~(x >> 3 | x >> 2) & 0x11); }

/* (x7, ..., x0) -> (x2, x1, x7, x6, x4, x0, x3, x5) */
static unsigned permute_bits(unsigned x) {
    return (x & 0x06) << 5 | (x & 0xc0) >> 2 | (x & 0x10) >> 1 | (x & 0x01) << 2 |
           (x & 0x08) >> 2 | (x & 0x20) >> 5;
}

static unsigned swap_x1_x2(unsigned x) { return (x & 0xf9) | (x & 0x02) << 1 | (x & 0x04) >> 1; }

static uint8_t sbox(unsigned x) {
    for (unsigned i = 0; i < 3; i++) x = permute_bits(nor_step(x));
    return (uint8_t)swap_x1_x2(nor_step(x));
}

static unsigned next_constant(unsigned c) { return (c << 1 & 0x3f) | ((c >> 5 ^ c >> 4 ^ 1) & 1); }

static void add_constants(uint8_t s[16], unsigned constant) {
    s[0] ^= (uint8_t)(constant & 0xf);
    s[4] ^= (uint8_t)(constant >> 4);
    s[8] ^= 0x2;
}

/* Row i turns right by i cells. */
static void shift_rows(uint8_t s[16]) {
    uint8_t shifted[16];
    for (unsigned i = 0; i < 4; i++) {
        for (unsigned j = 0; j < 4; j++) shifted[4 * i + (j + i) % 4] = s[4 * i + j];
    }
    memcpy(s, shifted, 16);
}

static void mix_columns(uint8_t s[16]) {
    for (unsigned j = 0; j < 4; j++) {
        const uint8_t a = s[j], b = s[4 + j], c = s[8 + j], d = s[12 + j];
        s[j] = a ^ c ^ d;
        s[4 + j] = a;
        s[8 + j] = b ^ c;
        s[12 + j] = a ^ c;
    }
}

static uint8_t lfsr2(uint8_t x) { return (uint8_t)(x << 1 | ((x >> 7 ^ x >> 5) & 1)); }
static uint8_t lfsr3(uint8_t x) { return (uint8_t)(x >> 1 | ((x ^ x >> 6) & 1) << 7); }

static void update_tweakey(uint8_t tk[3][16]) {
    for (unsigned z = 0; z < 3; z++) {
        uint8_t moved[16];
        for (unsigned i = 0; i < 16; i++) moved[i] = tk[z][TWEAKEY_PERMUTATION[i]];
        memcpy(tk[z], moved, 16);
    }
    for (unsigned i = 0; i < 8; i++) {
        tk[1][i] = lfsr2(tk[1][i]);
        tk[2][i] = lfsr3(tk[2][i]);
    }
}

void skinny128_384_plus(uint8_t block[16], const uint8_t tk1[16], const uint8_t tk2[16],
                        const uint8_t tk3[16]) {
    uint8_t tk[3][16];
    memcpy(tk[0], tk1, 16);
    memcpy(tk[1], tk2, 16);
    memcpy(tk[2], tk3, 16);

    unsigned constant = 0;
    for (unsigned round = 0; round < ROUNDS; round++) {
        constant = next_constant(constant);
        for (unsigned i = 0; i < 16; i++) block[i] = sbox(block[i]);
        add_constants(block, constant);
        for (unsigned i = 0; i < 8; i++) block[i] ^= (uint8_t)(tk[0][i] ^ tk[1][i] ^ tk[2][i]);
        update_tweakey(tk);
        shift_rows(block);
        mix_columns(block);
    }
}

void skinny128_384_plus_bytes(uint8_t *out, const uint8_t *in) {
    uint8_t tk1[16] = {0};
    memcpy(tk1, in + 16, 8);
    memmove(out, in, 16);
    skinny128_384_plus(out, tk1, in + 24, in + 40);
}
