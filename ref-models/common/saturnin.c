/* The state is a cube of 4 x 4 x 4 nibbles, held in sixteen little-endian 16-bit registers:
 * register 4y + i has bit i of each nibble of row y, and nibble (x, y, z) is at its bit 4z + x. */
#include "saturnin.h"

#include <string.h>

#include "bytes.h"

typedef struct {
    uint16_t row[4][4];
} cube;

typedef enum { IN_SLICES, IN_SHEETS } shift_kind;

/* sigma_0, for even rows, and sigma_1 differ only in the order of their output bits. */
static void s_box(cube *s) {
    static const unsigned ORDER[2][4] = {{1, 2, 3, 0}, {3, 1, 0, 2}};
    for (unsigned y = 0; y < 4; y++) {
        uint16_t bit[4];
        memcpy(bit, s->row[y], sizeof bit);
        bit[0] ^= bit[1] & bit[2];
        bit[1] ^= bit[0] | bit[3];
        bit[3] ^= bit[1] | bit[2];
        bit[2] ^= bit[1] & bit[3];
        bit[1] ^= bit[0] | bit[2];
        bit[0] ^= bit[1] | bit[3];
        for (unsigned i = 0; i < 4; i++) s->row[y][i] = bit[ORDER[y % 2][i]];
    }
}

/* Steps each nibble of a row as an LFSR. */
static void alpha(uint16_t bit[4]) {
    const uint16_t feedback = bit[0] ^ bit[1];
    memmove(bit, bit + 1, 3 * sizeof *bit);
    bit[3] = feedback;
}

/* Each row of this parity gets the next row added to it. */
static void add_next_rows(cube *s, unsigned parity) {
    for (unsigned y = parity; y < 4; y += 2) {
        for (unsigned i = 0; i < 4; i++) s->row[y][i] ^= s->row[(y + 1) % 4][i];
    }
}

static void mds(cube *s) {
    add_next_rows(s, 0);
    alpha(s->row[1]);
    alpha(s->row[3]);
    add_next_rows(s, 1);
    for (unsigned twice = 0; twice < 2; twice++) {
        alpha(s->row[0]);
        alpha(s->row[2]);
    }
    add_next_rows(s, 0);
    add_next_rows(s, 1);
}

/* Moves each nibble of row y by y * step places, along x in its slice or along z in its sheet.
 * A step of 3 undoes a step of 1. */
static void shift_rows(cube *s, shift_kind kind, unsigned step) {
    for (unsigned y = 0; y < 4; y++) {
        const unsigned places = y * step % 4, staying = (0xfu >> places) * 0x1111;
        for (unsigned i = 0; i < 4; i++) {
            const uint16_t old = s->row[y][i];
            s->row[y][i] = kind == IN_SHEETS
                               ? rotr16(old, (16 - 4 * places) % 16)
                               : (uint16_t)((old & staying) << places | (old & ~staying) >> (4 - places));
        }
    }
}

/* Adds 32 bytes to the state, with each of their registers rotated right. */
static void add_bytes(cube *s, const uint8_t *bytes, unsigned rotation) {
    for (unsigned r = 0; r < 16; r++) {
        s->row[r / 4][r % 4] ^= rotr16((uint16_t)(bytes[2 * r] | bytes[2 * r + 1] << 8), rotation);
    }
}

static uint16_t next_constant(uint16_t x, unsigned taps) {
    for (unsigned i = 0; i < 16; i++) x = (uint16_t)((unsigned)x << 1 ^ (x >> 15 ? taps : 0));
    return x;
}

void saturnin(saturnin_variant variant, uint8_t *out, const uint8_t *block, const uint8_t *key) {
    uint16_t rc0 = (uint16_t)(0xfe00 | variant.super_rounds << 4 | variant.domain), rc1 = rc0;
    cube s = {{{0}}};
    add_bytes(&s, block, 0);
    add_bytes(&s, key, 0);

    for (unsigned i = 0; i < variant.super_rounds; i++) {
        const shift_kind kind = i % 2 == 0 ? IN_SLICES : IN_SHEETS;
        s_box(&s);
        mds(&s);

        s_box(&s);
        shift_rows(&s, kind, 1);
        mds(&s);
        shift_rows(&s, kind, 3);

        s.row[0][0] ^= rc0 = next_constant(rc0, 0x2d);
        s.row[2][0] ^= rc1 = next_constant(rc1, 0x53);
        add_bytes(&s, key, kind == IN_SLICES ? 5 : 0);
    }

    for (unsigned i = 0; i < SATURNIN_BYTES; i++) out[i] = (uint8_t)(s.row[i / 8][i / 2 % 4] >> 8 * (i % 2));
}

void saturnin_compress(saturnin_variant variant, uint8_t *chain, const uint8_t *block) {
    saturnin(variant, chain, block, chain);
    xor_bytes(chain, block, SATURNIN_BYTES);
}

void saturnin_cascade(saturnin_variant variant, uint8_t *chain, const uint8_t *data, size_t bytes) {
    for (size_t at = 0; at <= bytes; at += SATURNIN_BYTES) {
        uint8_t block[SATURNIN_BYTES];
        const size_t used = read_block(block, SATURNIN_BYTES, data, bytes, at, SATURNIN_PADDING);
        if (used < SATURNIN_BYTES) variant.domain++;
        saturnin_compress(variant, chain, block);
    }
}
