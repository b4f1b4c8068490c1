/* Ascon-128, from Dobraunig, Eichlseder, Mendel and Schlaeffer, "Ascon v1.2". */
#include "../common/ascon_aead.h"
#include "api.h"

static const ascon_aead_parameters ASCON_128 = {
    .order = ASCON_BIG_ENDIAN, .iv = 0x80400c0600000000, .rate = 8, .block_rounds = 6};

const size_t aead_tag_bytes = CRYPTO_ABYTES;

void aead_run(const aead_call *call, uint8_t *tag) { ascon_aead(&ASCON_128, call, tag); }
