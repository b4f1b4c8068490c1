#include "gift128.h"

#include <string.h>

#include "../common/bytes.h"

enum { ROUNDS = 40 };

static void sub_cells(uint32_t s[4]) {
    s[1] ^= s[0] & s[2];
    s[0] ^= s[1] & s[3];
    s[2] ^= s[0] | s[1];
    s[3] ^= s[2];
    s[1] ^= s[3];
    s[3] = ~s[3];
    s[2] ^= s[0] & s[1];

    const uint32_t s0 = s[0];
    s[0] = s[3];
    s[3] = s0;
}

/* In slice i, bit 4b + k goes to bit b of byte (i - k) mod 4. */
static void perm_bits(uint32_t s[4]) {
    for (unsigned i = 0; i < 4; i++) {
        uint32_t moved = 0;
        for (unsigned b = 0; b < 8; b++) {
            for (unsigned k = 0; k < 4; k++) {
                moved |= (s[i] >> (4 * b + k) & 1) << (8 * ((i + 4 - k) % 4) + b);
            }
        }
        s[i] = moved;
    }
}

static void add_round_key(uint32_t s[4], const uint16_t w[8], uint32_t constant) {
    s[2] ^= (uint32_t)w[2] << 16 | w[3];
    s[1] ^= (uint32_t)w[6] << 16 | w[7];
    s[3] ^= 0x80000000 | constant;
}

static void update_key(uint16_t w[8]) {
    const uint16_t w6 = w[6], w7 = w[7];
    memmove(w + 2, w, 6 * sizeof w[0]);
    w[0] = rotr16(w6, 2);
    w[1] = rotr16(w7, 12);
}

static uint32_t next_constant(uint32_t c) { return (c << 1 & 0x3f) | ((c >> 5 ^ c >> 4 ^ 1) & 1); }

void gift128_encrypt(uint8_t out[16], const uint8_t block[16], const uint8_t key[16]) {
    uint32_t s[4], constant = 0;
    uint16_t w[8];
    for (unsigned i = 0; i < 4; i++) s[i] = load32_be(block + 4 * i);
    for (unsigned i = 0; i < 8; i++) w[i] = (uint16_t)((unsigned)key[2 * i] << 8 | key[2 * i + 1]);

    for (unsigned round = 0; round < ROUNDS; round++) {
        constant = next_constant(constant);
        sub_cells(s);
        perm_bits(s);
        add_round_key(s, w, constant);
        update_key(w);
    }
    for (unsigned i = 0; i < 4; i++) store32_be(out + 4 * i, s[i]);
}

void gift128_bytes(uint8_t *out, const uint8_t *in) { gift128_encrypt(out, in, in + 16); }
