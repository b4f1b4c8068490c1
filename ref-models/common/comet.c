/* COMET-128, from Gueron, Jha and Nandi, "COMET: COunter Mode Encryption with authentication Tag".
 * Y is the cipher's next input and Z its key, a little-endian number. */
#include "comet.h"

#include <string.h>

#include "aead.h"
#include "bytes.h"

enum { BLOCK = 16, PADDING = 0x01 };

/* The bits of Z that mark each phase. The published known answers have the message's mark at bit 5,
 * where the algorithm as written has it at bit 125. */
enum { AD_STARTS = 123, AD_IS_PARTIAL = 124, MESSAGE_STARTS = 5, MESSAGE_IS_PARTIAL = 126, TAG = 127 };

static void mark(uint8_t z[BLOCK], unsigned bit) { z[bit / 8] ^= (uint8_t)(1u << bit % 8); }

/* Doubles the low half of Z in GF(2^64), and encrypts Y under the result. */
static void next_block(uint8_t x[BLOCK], const uint8_t y[BLOCK], uint8_t z[BLOCK]) {
    const uint64_t low = load64_le(z);
    store64_le(z, low << 1 ^ (low >> 63) * 0x1b);
    comet_cipher(x, y, z);
}

static void shuffle(uint8_t stream[BLOCK], const uint8_t x[BLOCK]) {
    memcpy(stream, x + 12, 4);
    store32_le(stream + 4, rotr32(load32_le(x + 8), 1));
    memcpy(stream + 8, x, 8);
}

const size_t aead_tag_bytes = BLOCK;

void aead_run(const aead_call *call, uint8_t *tag) {
    uint8_t x[BLOCK], y[BLOCK], z[BLOCK], stream[BLOCK];
    memcpy(y, call->key, BLOCK);
    comet_cipher(z, call->nonce, call->key);

    for (size_t at = 0; at < call->ad_bytes; at += BLOCK) {
        if (at == 0) mark(z, AD_STARTS);
        if (call->ad_bytes - at < BLOCK) mark(z, AD_IS_PARTIAL);
        next_block(x, y, z);
        read_block(y, BLOCK, call->ad, call->ad_bytes, at, PADDING);
        xor_bytes(y, x, BLOCK);
    }

    for (size_t at = 0; at < call->text_bytes; at += BLOCK) {
        if (at == 0) mark(z, MESSAGE_STARTS);
        if (call->text_bytes - at < BLOCK) mark(z, MESSAGE_IS_PARTIAL);
        next_block(x, y, z);
        shuffle(stream, x);
        aead_crypt_block(y, BLOCK, call, at, stream, PADDING);
        xor_bytes(y, x, BLOCK);
    }

    mark(z, TAG);
    next_block(tag, y, z);
}
