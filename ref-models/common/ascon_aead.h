/* The Ascon AEAD mode, with a key, a nonce and a tag of 16 bytes each. */
#ifndef REF_ASCON_AEAD_H
#define REF_ASCON_AEAD_H

#include "aead.h"
#include "ascon_p.h"

typedef struct {
    ascon_order order;
    uint64_t iv;
    size_t rate;           /* in bytes */
    unsigned block_rounds; /* b: the rounds after each block of data */
} ascon_aead_parameters;

void ascon_aead(const ascon_aead_parameters *parameters, const aead_call *call, uint8_t *tag);

#endif
