/* PHOTON-Beetle-Hash[32]. */
#include "../common/bytes.h"
#include "../common/crypto_api.h"
#include "../common/photon_beetle.h"
#include "api.h"

enum { FIRST_BLOCK = 16, RATE = 4 };

int crypto_hash(unsigned char *out, const unsigned char *in, unsigned long long inlen) {
    const size_t bytes = (size_t)inlen;
    uint8_t state[PHOTON_STATE_BYTES] = {0};
    if (bytes > 0) read_block(state, FIRST_BLOCK, in, bytes, 0, BEETLE_PADDING);

    if (bytes <= FIRST_BLOCK) {
        beetle_add_constant(state, bytes < FIRST_BLOCK ? 1 : 2);
    } else {
        const size_t rest = bytes - FIRST_BLOCK;
        beetle_absorb(state, RATE, in + FIRST_BLOCK, rest);
        beetle_add_constant(state, rest % RATE == 0 ? 1 : 2);
    }
    beetle_tag(state, out, CRYPTO_BYTES);
    return 0;
}
