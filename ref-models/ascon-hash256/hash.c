/* Ascon-Hash256, from NIST SP 800-232. */
#include "../common/ascon_p.h"
#include "../common/crypto_api.h"
#include "api.h"

enum { RATE = 8, ROUNDS = 12 };

int crypto_hash(unsigned char *out, const unsigned char *in, unsigned long long inlen) {
    ascon_state s = ascon_start(ASCON_LITTLE_ENDIAN, 0x0000080100cc0002);
    ascon_p(&s, ROUNDS);
    ascon_absorb(&s, RATE, ROUNDS, in, (size_t)inlen);
    ascon_squeeze(&s, RATE, ROUNDS, out, CRYPTO_BYTES);
    return 0;
}
