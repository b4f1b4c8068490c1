/* Romulus-N, from Guo, Iwata, Khairallah, Minematsu and Peyrin, "Romulus v1.3". */
#include <string.h>

#include "../common/aead.h"
#include "../common/bytes.h"
#include "api.h"
#include "skinny.h"

enum { BLOCK = 16 };

/* The domain byte B of the tweakey. */
typedef enum {
    AD = 8,
    LAST_AD_FULL = 24,
    LAST_AD_PADDED = 26,
    MESSAGE = 4,
    LAST_MESSAGE_FULL = 20,
    LAST_MESSAGE_PADDED = 21
} domain;

/* The block counter is the LFSR x^56 + x^7 + x^4 + x^2 + 1, which starts at 1. */
static uint64_t next_counter(uint64_t z) {
    return (z << 1 & 0x00ffffffffffffff) ^ (z >> 55) * 0x95;
}

static void encipher(uint8_t s[BLOCK], const uint8_t *key, const uint8_t tweak[BLOCK], domain b,
                     uint64_t counter) {
    uint8_t tk1[BLOCK] = {0};
    store64_le(tk1, counter);
    tk1[7] = (uint8_t)b;
    skinny128_384_plus(s, tk1, tweak, key);
}

/* A short block, already filled with zeros, ends in its length. */
static void pad(uint8_t block[BLOCK], size_t used) {
    if (used < BLOCK) block[BLOCK - 1] = (uint8_t)used;
}

/* G takes each byte (x7, ..., x0) to (x0 + x7, x7, ..., x1). */
static void g(uint8_t out[BLOCK], const uint8_t s[BLOCK]) {
    for (unsigned i = 0; i < BLOCK; i++) out[i] = (uint8_t)(rotl8(s[i], 7) ^ (s[i] & 0x80));
}

/* Blocks go by turns into the state and into the tweak. Empty data is one padded block. */
static void absorb_ad(uint8_t s[BLOCK], const aead_call *call) {
    uint64_t counter = 1;
    size_t at = 0, used;
    do {
        uint8_t block[BLOCK];
        used = read_block(block, BLOCK, call->ad, call->ad_bytes, at, 0);
        pad(block, used);
        if (at / BLOCK % 2 == 0) {
            xor_bytes(s, block, BLOCK);
        } else {
            encipher(s, call->key, block, AD, counter);
        }
        counter = next_counter(counter);
        at += used;
    } while (at < call->ad_bytes);
    encipher(s, call->key, call->nonce, used == BLOCK ? LAST_AD_FULL : LAST_AD_PADDED, counter);
}

/* An empty message is one padded block. */
static void crypt_message(uint8_t s[BLOCK], const aead_call *call) {
    uint64_t counter = 1;
    size_t at = 0;
    do {
        uint8_t keystream[BLOCK], plaintext[BLOCK];
        g(keystream, s);
        const size_t used = aead_crypt_block(plaintext, BLOCK, call, at, keystream, 0);
        pad(plaintext, used);
        xor_bytes(s, plaintext, BLOCK);

        counter = next_counter(counter);
        at += used;
        const domain if_last = used == BLOCK ? LAST_MESSAGE_FULL : LAST_MESSAGE_PADDED;
        encipher(s, call->key, call->nonce, at < call->text_bytes ? MESSAGE : if_last, counter);
    } while (at < call->text_bytes);
}

const size_t aead_tag_bytes = CRYPTO_ABYTES;

void aead_run(const aead_call *call, uint8_t *tag) {
    uint8_t s[BLOCK] = {0};
    absorb_ad(s, call);
    crypt_message(s, call);
    g(tag, s);
}
