/* Ascon-Hash, from Dobraunig, Eichlseder, Mendel and Schlaeffer, "Ascon v1.2". */
#include "../common/ascon_p.h"
#include "../common/crypto_api.h"
#include "api.h"

enum { RATE = 8, ROUNDS = 12 };

int crypto_hash(unsigned char *out, const unsigned char *in, unsigned long long inlen) {
    ascon_state s = ascon_start(ASCON_BIG_ENDIAN, 0x00400c0000000100);
    ascon_p(&s, ROUNDS);
    ascon_absorb(&s, RATE, ROUNDS, in, (size_t)inlen);
    ascon_squeeze(&s, RATE, ROUNDS, out, CRYPTO_BYTES);
    return 0;
}
