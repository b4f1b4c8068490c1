/* Gimli-Hash (gimli24v1). */
#include <string.h>

#include "../common/crypto_api.h"
#include "../common/gimli.h"
#include "api.h"

int crypto_hash(unsigned char *out, const unsigned char *in, unsigned long long inlen) {
    uint8_t state[GIMLI_STATE_BYTES] = {0};
    gimli_absorb(state, in, (size_t)inlen);
    memcpy(out, state, GIMLI_RATE);
    gimli(state);
    memcpy(out + GIMLI_RATE, state, CRYPTO_BYTES - GIMLI_RATE);
    return 0;
}
