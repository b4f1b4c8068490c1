#include "ascon_p.h"

#include <string.h>

#include "bytes.h"

static uint64_t get_word(const ascon_state *s, unsigned i) {
    const uint8_t *word = s->bytes + 8 * i;
    return s->order == ASCON_BIG_ENDIAN ? load64_be(word) : load64_le(word);
}

static void set_word(ascon_state *s, unsigned i, uint64_t value) {
    if (s->order == ASCON_BIG_ENDIAN) {
        store64_be(s->bytes + 8 * i, value);
    } else {
        store64_le(s->bytes + 8 * i, value);
    }
}

/* The 5-bit S-box in algebraic normal form, on all 64 columns at once. */
static void substitute(uint64_t x[5]) {
    const uint64_t x0 = x[0], x1 = x[1], x2 = x[2], x3 = x[3], x4 = x[4];
    x[0] = (x4 & x1) ^ x3 ^ (x2 & x1) ^ x2 ^ (x1 & x0) ^ x1 ^ x0;
    x[1] = x4 ^ (x3 & x2) ^ (x3 & x1) ^ x3 ^ (x2 & x1) ^ x2 ^ x1 ^ x0;
    x[2] = ~((x4 & x3) ^ x4 ^ x2 ^ x1);
    x[3] = (x4 & x0) ^ x4 ^ (x3 & x0) ^ x3 ^ x2 ^ x1 ^ x0;
    x[4] = (x4 & x1) ^ x4 ^ x3 ^ (x1 & x0) ^ x1;
}

static void diffuse(uint64_t x[5]) {
    x[0] ^= rotr64(x[0], 19) ^ rotr64(x[0], 28);
    x[1] ^= rotr64(x[1], 61) ^ rotr64(x[1], 39);
    x[2] ^= rotr64(x[2], 1) ^ rotr64(x[2], 6);
    x[3] ^= rotr64(x[3], 10) ^ rotr64(x[3], 17);
    x[4] ^= rotr64(x[4], 7) ^ rotr64(x[4], 41);
}

void ascon_p(ascon_state *s, unsigned rounds) {
    uint64_t x[5];
    for (unsigned i = 0; i < 5; i++) x[i] = get_word(s, i);
    for (unsigned round = 12 - rounds; round < 12; round++) {
        x[2] ^= (15 - round) << 4 | round;
        substitute(x);
        diffuse(x);
    }
    for (unsigned i = 0; i < 5; i++) set_word(s, i, x[i]);
}

ascon_state ascon_start(ascon_order order, uint64_t iv) {
    ascon_state s = {.order = order};
    set_word(&s, 0, iv);
    return s;
}

void ascon_pad(ascon_state *s, size_t used) {
    s->bytes[used] ^= s->order == ASCON_BIG_ENDIAN ? 0x80 : 0x01;
}

void ascon_separate_domains(ascon_state *s) {
    s->bytes[ASCON_STATE_BYTES - 1] ^= s->order == ASCON_BIG_ENDIAN ? 0x01 : 0x80;
}

void ascon_absorb(ascon_state *s, size_t rate, unsigned rounds, const uint8_t *data, size_t bytes) {
    for (size_t i = 0; i < bytes; i++) {
        s->bytes[i % rate] ^= data[i];
        if ((i + 1) % rate == 0) ascon_p(s, rounds);
    }
    ascon_pad(s, bytes % rate);
    ascon_p(s, rounds);
}

void ascon_squeeze(ascon_state *s, size_t rate, unsigned rounds, uint8_t *out, size_t bytes) {
    for (size_t i = 0; i < bytes; i++) {
        if (i > 0 && i % rate == 0) ascon_p(s, rounds);
        out[i] = s->bytes[i % rate];
    }
}

void ascon_p6_bytes(uint8_t *out, const uint8_t *in) {
    ascon_state s = {.order = ASCON_LITTLE_ENDIAN};
    memcpy(s.bytes, in, ASCON_STATE_BYTES);
    ascon_p(&s, 6);
    memcpy(out, s.bytes, ASCON_STATE_BYTES);
}
