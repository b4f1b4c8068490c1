/* Esch256. */
#include <string.h>

#include "../common/bytes.h"
#include "../common/crypto_api.h"
#include "../common/sparkle.h"
#include "api.h"

enum { RATE = 16, PADDING = 0x80 };

/* Const_M, which marks the last block. */
enum { LAST_PADDED = 1, LAST_FULL = 2 };

int crypto_hash(unsigned char *out, const unsigned char *in, unsigned long long inlen) {
    const size_t bytes = (size_t)inlen;
    uint8_t state[SPARKLE_STATE_BYTES] = {0};

    /* An empty message is one block of padding. */
    for (size_t at = 0; at == 0 || at < bytes; at += RATE) {
        uint8_t injected[SPARKLE_HALF_BYTES] = {0};
        const size_t used = read_block(injected, RATE, in, bytes, at, PADDING);
        const int is_last = at + used == bytes;
        sparkle_m3(injected);
        if (is_last) injected[SPARKLE_HALF_BYTES - 1] ^= used < RATE ? LAST_PADDED : LAST_FULL;
        xor_bytes(state, injected, SPARKLE_HALF_BYTES);
        sparkle384(state, is_last ? SPARKLE_BIG_STEPS : SPARKLE_SLIM_STEPS);
    }

    memcpy(out, state, RATE);
    sparkle384(state, SPARKLE_SLIM_STEPS);
    memcpy(out + RATE, state, CRYPTO_BYTES - RATE);
    return 0;
}
