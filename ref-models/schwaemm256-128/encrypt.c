/* Schwaemm256-128. The state is the rate S_L, then the capacity S_R. */
#include <string.h>

#include "../common/aead.h"
#include "../common/bytes.h"
#include "../common/sparkle.h"
#include "api.h"

enum { RATE = 32, CAPACITY = 16, PADDING = 0x80 };

/* Const_A and Const_M, which mark a last block. */
enum { AD_PADDED = 4, AD_FULL = 5, MESSAGE_PADDED = 6, MESSAGE_FULL = 7 };

/* FeistelSwap(S1 || S2) = S2 || (S2 + S1) */
static void feistel_swap(uint8_t s[RATE]) {
    for (unsigned i = 0; i < RATE / 2; i++) {
        const uint8_t s1 = s[i], s2 = s[RATE / 2 + i];
        s[i] = s2;
        s[RATE / 2 + i] = s2 ^ s1;
    }
}

static void absorb(uint8_t *state, const uint8_t block[RATE], int is_last, uint8_t last_constant) {
    if (is_last) state[SPARKLE_STATE_BYTES - 1] ^= last_constant;

    /* rho_1 */
    feistel_swap(state);
    xor_bytes(state, block, RATE);

    /* Rate whitening */
    for (unsigned i = 0; i < RATE; i++) state[i] ^= state[RATE + i % CAPACITY];

    sparkle384(state, is_last ? SPARKLE_BIG_STEPS : SPARKLE_SLIM_STEPS);
}

const size_t aead_tag_bytes = CRYPTO_ABYTES;

void aead_run(const aead_call *call, uint8_t *tag) {
    uint8_t state[SPARKLE_STATE_BYTES], block[RATE];
    memcpy(state, call->nonce, RATE);
    memcpy(state + RATE, call->key, CAPACITY);
    sparkle384(state, SPARKLE_BIG_STEPS);

    for (size_t at = 0; at < call->ad_bytes; at += RATE) {
        const size_t used = read_block(block, RATE, call->ad, call->ad_bytes, at, PADDING);
        absorb(state, block, at + used == call->ad_bytes, used < RATE ? AD_PADDED : AD_FULL);
    }

    for (size_t at = 0; at < call->text_bytes; at += RATE) {
        const size_t used = aead_crypt_block(block, RATE, call, at, state, PADDING);
        absorb(state, block, at + used == call->text_bytes,
               used < RATE ? MESSAGE_PADDED : MESSAGE_FULL);
    }

    memcpy(tag, state + RATE, CAPACITY);
    xor_bytes(tag, call->key, CAPACITY);
}
