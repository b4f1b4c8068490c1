#include "spongent.h"

#include <string.h>

enum { BITS = 8 * SPONGENT_BYTES, ROUNDS = 80, FIRST_COUNTER = 0x75 };

static const uint8_t SBOX[16] = {0xe, 0xd, 0xb, 0x0, 0x2, 0x1, 0x4, 0xf,
                                 0x7, 0xa, 0x8, 0x5, 0x9, 0xc, 0x3, 0x6};

/* lCounter, the LFSR x^7 + x^6 + 1. */
static uint8_t next_counter(uint8_t c) {
    return (uint8_t)((c << 1 & 0x7f) | ((c >> 6 ^ c >> 5) & 1));
}

static uint8_t reverse_bits(uint8_t x) {
    uint8_t reversed = 0;
    for (unsigned i = 0; i < 8; i++) reversed |= (uint8_t)((x >> i & 1) << (7 - i));
    return reversed;
}

static void sbox_layer(uint8_t *state) {
    for (unsigned i = 0; i < SPONGENT_BYTES; i++) {
        state[i] = (uint8_t)(SBOX[state[i] >> 4] << 4 | SBOX[state[i] & 0xf]);
    }
}

static void p_layer(uint8_t *state) {
    uint8_t moved[SPONGENT_BYTES] = {0};
    for (unsigned j = 0; j < BITS; j++) {
        const unsigned to = j == BITS - 1 ? j : j * (BITS / 4) % (BITS - 1);
        moved[to / 8] |= (uint8_t)((state[j / 8] >> j % 8 & 1) << to % 8);
    }
    memcpy(state, moved, SPONGENT_BYTES);
}

void spongent160(uint8_t *state) {
    uint8_t counter = FIRST_COUNTER;
    for (unsigned round = 0; round < ROUNDS; round++) {
        state[0] ^= counter;
        state[SPONGENT_BYTES - 1] ^= reverse_bits(counter);
        counter = next_counter(counter);
        sbox_layer(state);
        p_layer(state);
    }
}

void spongent160_bytes(uint8_t *out, const uint8_t *in) {
    memmove(out, in, SPONGENT_BYTES);
    spongent160(out);
}
