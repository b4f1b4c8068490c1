/* Gimli-Hash. */
#include "crypto_api.h"
#include "sponge.h"

int crypto_hash(unsigned char *out, const unsigned char *in, unsigned long long inlen) {
  uint32_t s[STATE_WORDS] = {0};
  absorb(s, in, (size_t)inlen);
  write_block(out, RATE, s, RATE_WORDS);
  permute(s);
  write_block(out + RATE, RATE, s, RATE_WORDS);
  return 0;
}
