#include "sparkle.h"

#include <string.h>

#include "bytes.h"

enum { BRANCHES = 6, HALF = 3 };

typedef struct {
    uint32_t x, y;
} branch;

static const uint32_t CONSTANTS[8] = {0xb7e15162, 0xbf715880, 0x38b4da56, 0x324e7738,
                                      0xbb1185eb, 0x4f7c7b57, 0xcfbfa1c8, 0xc2b3293d};

static void load_branches(branch *b, const uint8_t *bytes, unsigned count) {
    for (unsigned i = 0; i < count; i++) {
        b[i].x = load32_le(bytes + 8 * i);
        b[i].y = load32_le(bytes + 8 * i + 4);
    }
}

static void store_branches(uint8_t *bytes, const branch *b, unsigned count) {
    for (unsigned i = 0; i < count; i++) {
        store32_le(bytes + 8 * i, b[i].x);
        store32_le(bytes + 8 * i + 4, b[i].y);
    }
}

static void alzette(branch *b, uint32_t constant) {
    static const unsigned ROTATIONS[4][2] = {{31, 24}, {17, 17}, {0, 31}, {24, 16}};
    for (unsigned round = 0; round < 4; round++) {
        b->x += rotr32(b->y, ROTATIONS[round][0]);
        b->y ^= rotr32(b->x, ROTATIONS[round][1]);
        b->x ^= constant;
    }
}

static uint32_t ell(uint32_t x) { return rotl32(x, 16) ^ (x & 0xffff); }

static void m3(branch b[HALF]) {
    const uint32_t tx = ell(b[0].x ^ b[1].x ^ b[2].x);
    const uint32_t ty = ell(b[0].y ^ b[1].y ^ b[2].y);
    for (unsigned i = 0; i < HALF; i++) {
        b[i].x ^= ty;
        b[i].y ^= tx;
    }
}

/* A Feistel round, in which the right half also turns left by one branch. */
static void linear_layer(branch b[BRANCHES]) {
    branch right[HALF] = {b[0], b[1], b[2]};
    m3(right);
    for (unsigned i = 0; i < HALF; i++) {
        right[i].x ^= b[HALF + i].x;
        right[i].y ^= b[HALF + i].y;
    }
    for (unsigned i = 0; i < HALF; i++) {
        b[HALF + i] = b[i];
        b[i] = right[(i + 1) % HALF];
    }
}

void sparkle384(uint8_t state[SPARKLE_STATE_BYTES], unsigned steps) {
    branch b[BRANCHES];
    load_branches(b, state, BRANCHES);
    for (unsigned step = 0; step < steps; step++) {
        b[0].y ^= CONSTANTS[step % 8];
        b[1].y ^= step;
        for (unsigned i = 0; i < BRANCHES; i++) alzette(&b[i], CONSTANTS[i]);
        linear_layer(b);
    }
    store_branches(state, b, BRANCHES);
}

void sparkle_m3(uint8_t half[SPARKLE_HALF_BYTES]) {
    branch b[HALF];
    load_branches(b, half, HALF);
    m3(b);
    store_branches(half, b, HALF);
}

void sparkle384_11_bytes(uint8_t *out, const uint8_t *in) {
    memmove(out, in, SPARKLE_STATE_BYTES);
    sparkle384(out, SPARKLE_BIG_STEPS);
}
