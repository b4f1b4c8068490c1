/* For a folder that gives an XOF as SUPERCOP does: as a hash with an output of CRYPTO_BYTES. */
#include "api.h"
#include "crypto_api.h"

int crypto_xof(unsigned char *out, unsigned long long outlen, const unsigned char *in,
               unsigned long long inlen) {
  return outlen == CRYPTO_BYTES ? crypto_hash(out, in, inlen) : -1;
}
