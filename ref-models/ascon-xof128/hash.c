/* Ascon-XOF128, from NIST SP 800-232. */
#include "../common/ascon_p.h"
#include "../common/crypto_api.h"

enum { RATE = 8, ROUNDS = 12 };

int crypto_xof(unsigned char *out, unsigned long long outlen,
               const unsigned char *in, unsigned long long inlen) {
    ascon_state s = ascon_start(ASCON_LITTLE_ENDIAN, 0x0000080000cc0003);
    ascon_p(&s, ROUNDS);
    ascon_absorb(&s, RATE, ROUNDS, in, (size_t)inlen);
    ascon_squeeze(&s, RATE, ROUNDS, out, (size_t)outlen);
    return 0;
}
