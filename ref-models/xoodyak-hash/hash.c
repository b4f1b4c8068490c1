/* The Xoodyak hash. */
#include "../common/crypto_api.h"
#include "../common/cyclist.h"
#include "api.h"

int crypto_hash(unsigned char *out, const unsigned char *in, unsigned long long inlen) {
    cyclist c = cyclist_start_hash();
    cyclist_absorb(&c, in, (size_t)inlen);
    cyclist_squeeze(&c, out, CRYPTO_BYTES);
    return 0;
}
