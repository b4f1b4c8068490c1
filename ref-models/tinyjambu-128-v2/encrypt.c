/* TinyJAMBU-128, from Wu and Huang, "TinyJAMBU: A Family of Lightweight Authenticated Encryption
 * Algorithms (Version 2)". */
#include <string.h>

#include "../common/aead.h"
#include "api.h"
#include "permutation.h"

enum { BLOCK = 4, SHORT_ROUNDS = 640, LONG_ROUNDS = 1024 };

/* The bytes at which s[32], s[64] and s[96] start. */
enum { CONTROL = 4, OUTPUT = 8, INPUT = 12 };

typedef enum { NONCE = 1, AD = 3, MESSAGE = 5, FINALISATION = 7 } frame_bits;

/* The frame bits go into s[36..38]. */
static void start_block(uint8_t *s, const uint8_t *key, frame_bits frame, unsigned rounds) {
    s[CONTROL] ^= (uint8_t)(frame << 4);
    tinyjambu_p(s, key, rounds);
}

/* The length of a partial last block goes into s[32..33]. */
static void end_data(uint8_t *s, size_t bytes) { s[CONTROL] ^= (uint8_t)(bytes % BLOCK); }

static void absorb(uint8_t *s, const uint8_t *key, frame_bits frame, const uint8_t *data,
                   size_t bytes) {
    for (size_t i = 0; i < bytes; i++) {
        if (i % BLOCK == 0) start_block(s, key, frame, SHORT_ROUNDS);
        s[INPUT + i % BLOCK] ^= data[i];
    }
    end_data(s, bytes);
}

const size_t aead_tag_bytes = CRYPTO_ABYTES;

void aead_run(const aead_call *call, uint8_t *tag) {
    uint8_t s[TINYJAMBU_STATE_BYTES] = {0};
    tinyjambu_p(s, call->key, LONG_ROUNDS);
    absorb(s, call->key, NONCE, call->nonce, CRYPTO_NPUBBYTES);
    absorb(s, call->key, AD, call->ad, call->ad_bytes);

    for (size_t i = 0; i < call->text_bytes; i++) {
        if (i % BLOCK == 0) start_block(s, call->key, MESSAGE, LONG_ROUNDS);
        s[INPUT + i % BLOCK] ^= aead_crypt_byte(call, i, s[OUTPUT + i % BLOCK]);
    }
    end_data(s, call->text_bytes);

    start_block(s, call->key, FINALISATION, LONG_ROUNDS);
    memcpy(tag, s + OUTPUT, BLOCK);
    start_block(s, call->key, FINALISATION, SHORT_ROUNDS);
    memcpy(tag + BLOCK, s + OUTPUT, BLOCK);
}
