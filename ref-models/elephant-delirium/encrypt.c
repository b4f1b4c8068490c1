/* Delirium: Elephant v2 over Keccak-f[200]. */
#include "../common/bytes.h"
#include "../common/elephant.h"
#include "../common/keccak_f.h"
#include "api.h"

static uint8_t lfsr_feedback(const uint8_t *x) {
    return (uint8_t)(rotl8(x[0], 1) ^ rotl8(x[2], 1) ^ x[13] << 1);
}

static const elephant_instance DELIRIUM = {
    .block_bytes = KECCAK_F200_BYTES, .permute = keccak_f200, .lfsr_feedback = lfsr_feedback};

const size_t aead_tag_bytes = CRYPTO_ABYTES;

void aead_run(const aead_call *call, uint8_t *tag) { elephant(&DELIRIUM, call, tag); }
