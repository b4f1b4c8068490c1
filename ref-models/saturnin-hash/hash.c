/* Saturnin-Hash: the Cascade from a chain of zeros. */
#include <string.h>

#include "../common/crypto_api.h"
#include "../common/saturnin.h"
#include "api.h"

static const saturnin_variant FOR_HASH = {.super_rounds = 16, .domain = 7};

int crypto_hash(unsigned char *out, const unsigned char *in, unsigned long long inlen) {
    uint8_t chain[SATURNIN_BYTES] = {0};
    saturnin_cascade(FOR_HASH, chain, in, (size_t)inlen);
    memcpy(out, chain, CRYPTO_BYTES);
    return 0;
}
