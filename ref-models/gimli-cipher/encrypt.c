/* Gimli-Cipher (gimli24v1). */
#include <string.h>

#include "../common/aead.h"
#include "../common/gimli.h"
#include "api.h"

const size_t aead_tag_bytes = CRYPTO_ABYTES;

void aead_run(const aead_call *call, uint8_t *tag) {
    uint8_t state[GIMLI_STATE_BYTES];
    memcpy(state, call->nonce, CRYPTO_NPUBBYTES);
    memcpy(state + CRYPTO_NPUBBYTES, call->key, CRYPTO_KEYBYTES);
    gimli(state);

    gimli_absorb(state, call->ad, call->ad_bytes);

    for (size_t i = 0; i < call->text_bytes; i++) {
        state[i % GIMLI_RATE] ^= aead_crypt_byte(call, i, state[i % GIMLI_RATE]);
        if ((i + 1) % GIMLI_RATE == 0) gimli(state);
    }
    gimli_pad(state, call->text_bytes % GIMLI_RATE);
    gimli(state);
    memcpy(tag, state, CRYPTO_ABYTES);
}
