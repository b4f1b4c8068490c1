/* Dumbo: Elephant v2 over Spongent-pi[160]. */
#include "../common/bytes.h"
#include "../common/elephant.h"
#include "api.h"
#include "spongent.h"

static uint8_t lfsr_feedback(const uint8_t *x) {
    return (uint8_t)(rotl8(x[0], 3) ^ x[3] << 7 ^ x[13] >> 7);
}

static const elephant_instance DUMBO = {
    .block_bytes = SPONGENT_BYTES, .permute = spongent160, .lfsr_feedback = lfsr_feedback};

const size_t aead_tag_bytes = CRYPTO_ABYTES;

void aead_run(const aead_call *call, uint8_t *tag) { elephant(&DUMBO, call, tag); }
