#include "grain.h"

#include <string.h>

/* The specification's names for the bits of the LFSR and the NFSR. */
#define S(i) register_bit(g->lfsr, i)
#define B(i) register_bit(g->nfsr, i)

static unsigned lfsr_feedback(const grain_state *g) {
    return S(0) ^ S(7) ^ S(38) ^ S(70) ^ S(81) ^ S(96);
}

static unsigned nfsr_feedback(const grain_state *g) {
    return S(0) ^ B(0) ^ B(26) ^ B(56) ^ B(91) ^ B(96) ^
           (B(3) & B(67)) ^ (B(11) & B(13)) ^ (B(17) & B(18)) ^ (B(27) & B(59)) ^
           (B(40) & B(48)) ^ (B(61) & B(65)) ^ (B(68) & B(84)) ^
           (B(22) & B(24) & B(25)) ^ (B(70) & B(78) & B(82)) ^ (B(88) & B(92) & B(93) & B(95));
}

static unsigned output_bit(const grain_state *g) {
    const unsigned h = (B(12) & S(8)) ^ (S(13) & S(20)) ^ (B(95) & S(42)) ^ (S(60) & S(79)) ^
                       (B(12) & B(95) & S(94));
    return h ^ S(93) ^ B(2) ^ B(15) ^ B(36) ^ B(45) ^ B(64) ^ B(73) ^ B(89);
}

/* One clock, with an extra bit added to each register's feedback. */
static void step(grain_state *g, unsigned into_lfsr, unsigned into_nfsr) {
    const unsigned s = lfsr_feedback(g) ^ into_lfsr;
    const unsigned b = nfsr_feedback(g) ^ into_nfsr;
    register_shift_in(&g->lfsr, s);
    register_shift_in(&g->nfsr, b);
}

grain_state grain_start(const uint8_t key[16], const uint8_t nonce[12]) {
    uint8_t padded_nonce[16];
    memcpy(padded_nonce, nonce, 12);
    store32_le(padded_nonce + 12, 0x7fffffff);

    const register128 k = register_load(key);
    grain_state g = {.lfsr = register_load(padded_nonce), .nfsr = k};
    for (unsigned t = 0; t < 320; t++) {
        const unsigned y = output_bit(&g);
        step(&g, y, y);
    }
    for (unsigned t = 0; t < 64; t++) {
        const unsigned y = output_bit(&g);
        step(&g, y ^ register_bit(k, 64 + t), y ^ register_bit(k, t));
    }
    return g;
}

uint64_t grain_preoutput(grain_state *g, unsigned count) {
    uint64_t y = 0;
    for (unsigned t = 0; t < count; t++) {
        y |= (uint64_t)output_bit(g) << t;
        step(g, 0, 0);
    }
    return y;
}

void grain_preoutput32_bytes(uint8_t *out, const uint8_t *in) {
    grain_state g = {.lfsr = register_load(in), .nfsr = register_load(in + 16)};
    const uint32_t y = (uint32_t)grain_preoutput(&g, 32);
    register_store(out, g.lfsr);
    register_store(out + 16, g.nfsr);
    store32_le(out + 32, y);
}
