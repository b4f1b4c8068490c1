/* GIFT-COFB, from Banik et al., "GIFT-COFB v1.1". */
#include <string.h>

#include "../common/aead.h"
#include "../common/bytes.h"
#include "api.h"
#include "gift128.h"

enum { BLOCK = 16, PADDING = 0x80 };

/* Multiplication by 2 and by 3 in GF(2^64), modulo x^64 + x^4 + x^3 + x + 1. */
static uint64_t times2(uint64_t l) { return l << 1 ^ (l >> 63) * 0x1b; }
static uint64_t times3(uint64_t l) { return times2(l) ^ l; }

/* The mask of a block that holds `used` bytes, from the mask of the block before it. */
static uint64_t next_mask(uint64_t l, int is_last, size_t used) {
    if (!is_last) return times2(l);
    return used == BLOCK ? times3(l) : times3(times3(l));
}

/* Y = E_K(data + G(Y) + (L || 0)), where G(Y1 || Y2) = Y2 || (Y1 <<< 1). */
static void chain(uint8_t y[BLOCK], const uint8_t data[BLOCK], uint64_t l, const uint8_t *key) {
    uint8_t x[BLOCK];
    store64_be(x, load64_be(y + 8) ^ l);
    store64_be(x + 8, rotl64(load64_be(y), 1));
    xor_bytes(x, data, BLOCK);
    gift128_encrypt(y, x, key);
}

const size_t aead_tag_bytes = CRYPTO_ABYTES;

void aead_run(const aead_call *call, uint8_t *tag) {
    uint8_t y[BLOCK], data[BLOCK];
    gift128_encrypt(y, call->nonce, call->key);
    uint64_t l = load64_be(y);

    /* Empty associated data is one block of padding; an empty message is no block. */
    for (size_t at = 0; at == 0 || at < call->ad_bytes; at += BLOCK) {
        const size_t used = read_block(data, BLOCK, call->ad, call->ad_bytes, at, PADDING);
        const int is_last = at + used == call->ad_bytes;
        l = next_mask(l, is_last, used);
        if (is_last && call->text_bytes == 0) l = times3(times3(l));
        chain(y, data, l, call->key);
    }

    for (size_t at = 0; at < call->text_bytes; at += BLOCK) {
        const size_t used = aead_crypt_block(data, BLOCK, call, at, y, PADDING);
        l = next_mask(l, at + used == call->text_bytes, used);
        chain(y, data, l, call->key);
    }
    memcpy(tag, y, CRYPTO_ABYTES);
}
