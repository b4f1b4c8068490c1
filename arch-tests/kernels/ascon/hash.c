/* Ascon-Hash v1.2 if ASCON_V12 is defined, and otherwise Ascon-Hash256 of SP 800-232. */
#include "hash.h"

#ifdef ASCON_V12
#define IV 0x00400c0000000100
#else
#define IV 0x0000080100cc0002
#endif

enum { DIGEST_BYTES = 32 };

int crypto_hash(unsigned char *out, const unsigned char *in, unsigned long long inlen) {
  ascon_state s;
  start_hash(&s, IV);
  absorb(&s, in, (size_t)inlen);
  squeeze(&s, out, DIGEST_BYTES);
  return 0;
}
