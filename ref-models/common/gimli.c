#include "gimli.h"

#include <string.h>

#include "bytes.h"

static void sp_box(uint32_t s[3][4], unsigned j) {
    const uint32_t x = rotl32(s[0][j], 24), y = rotl32(s[1][j], 9), z = s[2][j];
    s[2][j] = x ^ z << 1 ^ (y & z) << 2;
    s[1][j] = y ^ x ^ (x | z) << 1;
    s[0][j] = z ^ y ^ (x & y) << 3;
}

/* The small swap has a distance of 1, and the big swap one of 2. */
static void swap(uint32_t row[4], unsigned distance) {
    uint32_t old[4];
    memcpy(old, row, sizeof old);
    for (unsigned j = 0; j < 4; j++) row[j] = old[j ^ distance];
}

void gimli(uint8_t *state) {
    uint32_t s[3][4];
    for (unsigned i = 0; i < 12; i++) s[i / 4][i % 4] = load32_le(state + 4 * i);
    for (uint32_t round = 24; round > 0; round--) {
        for (unsigned j = 0; j < 4; j++) sp_box(s, j);
        if (round % 4 == 0) {
            swap(s[0], 1);
            s[0][0] ^= 0x9e377900 ^ round;
        }
        if (round % 4 == 2) swap(s[0], 2);
    }
    for (unsigned i = 0; i < 12; i++) store32_le(state + 4 * i, s[i / 4][i % 4]);
}

void gimli_pad(uint8_t *state, size_t used) {
    state[used] ^= 1;
    state[GIMLI_STATE_BYTES - 1] ^= 1;
}

void gimli_absorb(uint8_t *state, const uint8_t *data, size_t bytes) {
    for (size_t i = 0; i < bytes; i++) {
        state[i % GIMLI_RATE] ^= data[i];
        if ((i + 1) % GIMLI_RATE == 0) gimli(state);
    }
    gimli_pad(state, bytes % GIMLI_RATE);
    gimli(state);
}

void gimli_bytes(uint8_t *out, const uint8_t *in) {
    memmove(out, in, GIMLI_STATE_BYTES);
    gimli(out);
}
