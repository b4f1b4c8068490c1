#include "xoodoo.h"

#include <string.h>

#include "bytes.h"

enum { ROUNDS = 12 };

typedef struct {
    uint32_t lane[4];
} plane;

static const uint32_t ROUND_CONSTANTS[ROUNDS] = {0x058, 0x038, 0x3c0, 0x0d0, 0x120, 0x014,
                                                 0x060, 0x02c, 0x380, 0x0f0, 0x1a0, 0x012};

/* A <<< (t, v): the bit at (x, z) moves to (x + t, z + v). */
static plane shift(plane a, unsigned t, unsigned v) {
    plane shifted;
    for (unsigned x = 0; x < 4; x++) shifted.lane[(x + t) % 4] = rotl32(a.lane[x], v);
    return shifted;
}

static plane add(plane a, plane b) {
    for (unsigned x = 0; x < 4; x++) a.lane[x] ^= b.lane[x];
    return a;
}

static void theta(plane a[3]) {
    const plane p = add(add(a[0], a[1]), a[2]);
    const plane e = add(shift(p, 1, 5), shift(p, 1, 14));
    for (unsigned y = 0; y < 3; y++) a[y] = add(a[y], e);
}

static void rho_west(plane a[3]) {
    a[1] = shift(a[1], 1, 0);
    a[2] = shift(a[2], 0, 11);
}

static void chi(plane a[3]) {
    for (unsigned x = 0; x < 4; x++) {
        const uint32_t a0 = a[0].lane[x], a1 = a[1].lane[x], a2 = a[2].lane[x];
        a[0].lane[x] ^= ~a1 & a2;
        a[1].lane[x] ^= ~a2 & a0;
        a[2].lane[x] ^= ~a0 & a1;
    }
}

static void rho_east(plane a[3]) {
    a[1] = shift(a[1], 0, 1);
    a[2] = shift(a[2], 2, 8);
}

void xoodoo12(uint8_t state[XOODOO_STATE_BYTES]) {
    plane a[3];
    for (unsigned i = 0; i < 12; i++) a[i / 4].lane[i % 4] = load32_le(state + 4 * i);
    for (unsigned round = 0; round < ROUNDS; round++) {
        theta(a);
        rho_west(a);
        a[0].lane[0] ^= ROUND_CONSTANTS[round]; /* iota */
        chi(a);
        rho_east(a);
    }
    for (unsigned i = 0; i < 12; i++) store32_le(state + 4 * i, a[i / 4].lane[i % 4]);
}

void xoodoo12_bytes(uint8_t *out, const uint8_t *in) {
    memmove(out, in, XOODOO_STATE_BYTES);
    xoodoo12(out);
}
