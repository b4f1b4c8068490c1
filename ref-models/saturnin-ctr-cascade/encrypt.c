/* Saturnin-CTR-Cascade: counter mode, and then the Cascade as a MAC. */
#include <string.h>

#include "../common/aead.h"
#include "../common/bytes.h"
#include "../common/saturnin.h"
#include "api.h"

static const saturnin_variant FOR_KEYSTREAM = {10, 1}, FOR_AD = {10, 2}, FOR_CIPHERTEXT = {10, 4};

/* The padded nonce, and the counter as a big-endian number. */
static void counter_block(uint8_t *block, const uint8_t *nonce, uint64_t counter) {
    read_block(block, SATURNIN_BYTES, nonce, CRYPTO_NPUBBYTES, 0, SATURNIN_PADDING);
    store64_be(block + SATURNIN_BYTES - 8, counter);
}

static void apply_keystream(const aead_call *call) {
    uint8_t block[SATURNIN_BYTES];
    for (size_t i = 0; i < call->text_bytes; i++) {
        if (i % SATURNIN_BYTES == 0) {
            counter_block(block, call->nonce, 1 + i / SATURNIN_BYTES);
            saturnin(FOR_KEYSTREAM, block, block, call->key);
        }
        aead_crypt_byte(call, i, block[i % SATURNIN_BYTES]);
    }
}

static void authenticate(const aead_call *call, const uint8_t *ciphertext, uint8_t *tag) {
    uint8_t block[SATURNIN_BYTES];
    counter_block(block, call->nonce, 0);
    memcpy(tag, call->key, CRYPTO_KEYBYTES);
    saturnin_compress(FOR_AD, tag, block);
    saturnin_cascade(FOR_AD, tag, call->ad, call->ad_bytes);
    saturnin_cascade(FOR_CIPHERTEXT, tag, ciphertext, call->text_bytes);
}

const size_t aead_tag_bytes = CRYPTO_ABYTES;

void aead_run(const aead_call *call, uint8_t *tag) {
    if (call->direction == AEAD_DECRYPT) authenticate(call, call->in, tag);
    apply_keystream(call);
    if (call->direction == AEAD_ENCRYPT) authenticate(call, call->out, tag);
}

/* Kernel: one block, as for the keystream.
 * in: the block (32 bytes), then the key (32). out: the encrypted block (32). */
void saturnin_bytes(uint8_t *out, const uint8_t *in);

void saturnin_bytes(uint8_t *out, const uint8_t *in) { saturnin(FOR_KEYSTREAM, out, in, in + SATURNIN_BYTES); }
