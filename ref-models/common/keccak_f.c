#include "keccak_f.h"

#include <string.h>

/* A[x][y] is a lane of w = 2^l bits. */
typedef struct {
    unsigned l, w;
    uint64_t A[5][5];
} state_array;

static uint64_t rotate(const state_array *s, uint64_t lane, unsigned n) {
    n %= s->w;
    return (lane << n | lane >> (s->w - n) % s->w) & UINT64_MAX >> (64 - s->w);
}

static void theta(state_array *s) {
    uint64_t C[5] = {0};
    for (unsigned x = 0; x < 5; x++) {
        for (unsigned y = 0; y < 5; y++) C[x] ^= s->A[x][y];
    }
    for (unsigned x = 0; x < 5; x++) {
        const uint64_t D = C[(x + 4) % 5] ^ rotate(s, C[(x + 1) % 5], 1);
        for (unsigned y = 0; y < 5; y++) s->A[x][y] ^= D;
    }
}

static void rho(state_array *s) {
    unsigned x = 1, y = 0;
    for (unsigned t = 0; t < 24; t++) {
        s->A[x][y] = rotate(s, s->A[x][y], (t + 1) * (t + 2) / 2);
        const unsigned next_y = (2 * x + 3 * y) % 5;
        x = y;
        y = next_y;
    }
}

static void pi(state_array *s) {
    const state_array old = *s;
    for (unsigned x = 0; x < 5; x++) {
        for (unsigned y = 0; y < 5; y++) s->A[x][y] = old.A[(x + 3 * y) % 5][x];
    }
}

static void chi(state_array *s) {
    const state_array old = *s;
    for (unsigned x = 0; x < 5; x++) {
        for (unsigned y = 0; y < 5; y++) s->A[x][y] ^= ~old.A[(x + 1) % 5][y] & old.A[(x + 2) % 5][y];
    }
}

/* Bit 2^j - 1 of a round's constant is rc(j + 7 round), the output of the LFSR
 * x^8 + x^6 + x^5 + x^4 + 1. */
static void iota(state_array *s, uint8_t *lfsr) {
    for (unsigned j = 0; j < 7; j++) {
        if (j <= s->l) s->A[0][0] ^= (uint64_t)(*lfsr & 1) << ((1u << j) - 1);
        *lfsr = (uint8_t)(*lfsr << 1 ^ (*lfsr >> 7) * 0x71);
    }
}

static void keccak_f(uint8_t *bytes, unsigned l) {
    state_array s = {.l = l, .w = 1u << l};
    const unsigned lane_bytes = s.w / 8;
    for (unsigned i = 0; i < 25 * lane_bytes; i++) {
        const unsigned lane = i / lane_bytes;
        s.A[lane % 5][lane / 5] |= (uint64_t)bytes[i] << 8 * (i % lane_bytes);
    }

    uint8_t lfsr = 1;
    for (unsigned round = 0; round < 12 + 2 * l; round++) {
        theta(&s);
        rho(&s);
        pi(&s);
        chi(&s);
        iota(&s, &lfsr);
    }

    for (unsigned i = 0; i < 25 * lane_bytes; i++) {
        const unsigned lane = i / lane_bytes;
        bytes[i] = (uint8_t)(s.A[lane % 5][lane / 5] >> 8 * (i % lane_bytes));
    }
}

void keccak_f200(uint8_t *state) { keccak_f(state, 3); }

void keccak_f1600(uint8_t *state) { keccak_f(state, 6); }

void keccak_f200_bytes(uint8_t *out, const uint8_t *in) {
    memmove(out, in, KECCAK_F200_BYTES);
    keccak_f200(out);
}

void keccak_f1600_bytes(uint8_t *out, const uint8_t *in) {
    memmove(out, in, KECCAK_F1600_BYTES);
    keccak_f1600(out);
}
