/* Ascon-CXOF128, from NIST SP 800-232. */
#include "../common/ascon_p.h"
#include "../common/bytes.h"
#include "../common/crypto_api.h"

enum { RATE = 8, ROUNDS = 12, MAX_CUSTOMISATION_BYTES = 256 };

int crypto_cxof(unsigned char *out, unsigned long long outlen,
                const unsigned char *in, unsigned long long inlen,
                const unsigned char *cs, unsigned long long cslen) {
    if (cslen > MAX_CUSTOMISATION_BYTES) return -1;

    ascon_state s = ascon_start(ASCON_LITTLE_ENDIAN, 0x0000080000cc0004);
    ascon_p(&s, ROUNDS);

    uint8_t customisation_bits[RATE];
    store64_le(customisation_bits, 8 * cslen);
    xor_bytes(s.bytes, customisation_bits, RATE);
    ascon_p(&s, ROUNDS);
    ascon_absorb(&s, RATE, ROUNDS, cs, (size_t)cslen);

    ascon_absorb(&s, RATE, ROUNDS, in, (size_t)inlen);
    ascon_squeeze(&s, RATE, ROUNDS, out, (size_t)outlen);
    return 0;
}
