/* A row is held as one word, with column j in bits 4j to 4j + 3. */
#include "photon256.h"

#include <string.h>

#include "bytes.h"

enum { ROUNDS = 12 };

static const uint8_t ROUND_CONSTANTS[ROUNDS] = {1, 3, 7, 14, 13, 11, 6, 12, 9, 2, 5, 10};
static const uint8_t INTERNAL_CONSTANTS[8] = {0, 1, 3, 7, 15, 14, 12, 8};
static const uint8_t SBOX[16] = {0xc, 0x5, 0x6, 0xb, 0x9, 0x0, 0xa, 0xd,
                                 0x3, 0xe, 0xf, 0x8, 0x4, 0x7, 0x1, 0x2};

static uint32_t sub_cells(uint32_t row) {
    uint32_t result = 0;
    for (unsigned j = 0; j < 8; j++) result |= (uint32_t)SBOX[row >> 4 * j & 0xf] << 4 * j;
    return result;
}

/* Doubles each cell of a row in GF(16), modulo x^4 + x + 1. */
static inline uint32_t double_cells(uint32_t row) {
    return (row & 0x77777777) << 1 ^ (row >> 3 & 0x11111111) * 0x3;
}

static inline uint32_t times(unsigned factor, uint32_t row) {
    const uint32_t row2 = double_cells(row), row4 = double_cells(row2), row8 = double_cells(row4);
    return (factor & 1 ? row : 0) ^ (factor & 2 ? row2 : 0) ^ (factor & 4 ? row4 : 0) ^
           (factor & 8 ? row8 : 0);
}

/* Multiplies every column by Serial(2, 4, 2, 11, 2, 8, 5, 6), eight times. */
static void mix_column_serial(uint32_t x[8]) {
    for (unsigned step = 0; step < 8; step++) {
        const uint32_t last = times(2, x[0]) ^ times(4, x[1]) ^ times(2, x[2]) ^ times(11, x[3]) ^
                              times(2, x[4]) ^ times(8, x[5]) ^ times(5, x[6]) ^ times(6, x[7]);
        memmove(x, x + 1, 7 * sizeof x[0]);
        x[7] = last;
    }
}

void photon256(uint8_t state[PHOTON_STATE_BYTES]) {
    uint32_t x[8];
    for (unsigned i = 0; i < 8; i++) x[i] = load32_le(state + 4 * i);
    for (unsigned round = 0; round < ROUNDS; round++) {
        for (unsigned i = 0; i < 8; i++) {
            x[i] ^= (uint32_t)(ROUND_CONSTANTS[round] ^ INTERNAL_CONSTANTS[i]); /* AddConstant */
            x[i] = sub_cells(x[i]);
            x[i] = rotr32(x[i], 4 * i); /* ShiftRows */
        }
        mix_column_serial(x);
    }
    for (unsigned i = 0; i < 8; i++) store32_le(state + 4 * i, x[i]);
}

void photon256_bytes(uint8_t *out, const uint8_t *in) {
    memmove(out, in, PHOTON_STATE_BYTES);
    photon256(out);
}
