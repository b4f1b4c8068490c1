/* The Xoodyak AEAD of the final round, which absorbs the nonce as the key's identifier. */
#include "../common/aead.h"
#include "../common/cyclist.h"
#include "api.h"

const size_t aead_tag_bytes = CRYPTO_ABYTES;

void aead_run(const aead_call *call, uint8_t *tag) {
    cyclist c = cyclist_start_keyed(call->key, CRYPTO_KEYBYTES, call->nonce, CRYPTO_NPUBBYTES);
    cyclist_absorb(&c, call->ad, call->ad_bytes);
    cyclist_crypt(&c, call);
    cyclist_squeeze(&c, tag, CRYPTO_ABYTES);
}
