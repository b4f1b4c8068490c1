#include "ascon_aead.h"

#include <string.h>

#include "bytes.h"

enum { IV_BYTES = 8, KEY_BYTES = 16, NONCE_BYTES = 16, TAG_BYTES = 16 };

void ascon_aead(const ascon_aead_parameters *parameters, const aead_call *call, uint8_t *tag) {
    const size_t rate = parameters->rate;
    const unsigned rounds = parameters->block_rounds;

    /* Initialisation */
    ascon_state s = ascon_start(parameters->order, parameters->iv);
    memcpy(s.bytes + IV_BYTES, call->key, KEY_BYTES);
    memcpy(s.bytes + IV_BYTES + KEY_BYTES, call->nonce, NONCE_BYTES);
    ascon_p(&s, 12);
    xor_bytes(s.bytes + ASCON_STATE_BYTES - KEY_BYTES, call->key, KEY_BYTES);

    /* Associated data */
    if (call->ad_bytes > 0) ascon_absorb(&s, rate, rounds, call->ad, call->ad_bytes);
    ascon_separate_domains(&s);

    /* Plaintext or ciphertext */
    for (size_t i = 0; i < call->text_bytes; i++) {
        const uint8_t plaintext = aead_crypt_byte(call, i, s.bytes[i % rate]);
        s.bytes[i % rate] ^= plaintext;
        if ((i + 1) % rate == 0) ascon_p(&s, rounds);
    }
    ascon_pad(&s, call->text_bytes % rate);

    /* Finalisation */
    xor_bytes(s.bytes + rate, call->key, KEY_BYTES);
    ascon_p(&s, 12);
    memcpy(tag, s.bytes + ASCON_STATE_BYTES - TAG_BYTES, TAG_BYTES);
    xor_bytes(tag, call->key, TAG_BYTES);
}
