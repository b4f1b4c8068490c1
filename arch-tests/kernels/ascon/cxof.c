/* Ascon-CXOF128 of SP 800-232. */
#include "hash.h"

#define IV 0x0000080000cc0004

enum { MAX_CUSTOMISATION_BITS = 2048 };

int crypto_cxof(unsigned char *out, unsigned long long outlen, const unsigned char *in,
                unsigned long long inlen, const unsigned char *cs, unsigned long long cslen) {
  if (cslen > MAX_CUSTOMISATION_BITS / 8) return -1;
  ascon_state s;
  start_hash(&s, IV);
  xor_lane(&s.x[0], lane_from_halves(8 * (uint32_t)cslen, 0));
  PERMUTE(&s, 12);
  absorb(&s, cs, (size_t)cslen);
  absorb(&s, in, (size_t)inlen);
  squeeze(&s, out, (size_t)outlen);
  return 0;
}
