/* Ascon-XOF128 of SP 800-232. */
#include "hash.h"

#define IV 0x0000080000cc0003

int crypto_xof(unsigned char *out, unsigned long long outlen, const unsigned char *in,
               unsigned long long inlen) {
  ascon_state s;
  start_hash(&s, IV);
  absorb(&s, in, (size_t)inlen);
  squeeze(&s, out, (size_t)outlen);
  return 0;
}
