/* The Xoodyak hash. */
#include "crypto_api.h"
#include "cyclist.h"

enum { RATE_WORDS = 4, RATE = 4 * RATE_WORDS, MESSAGE_DOMAIN = 0x01 };

int crypto_hash(unsigned char *out, const unsigned char *in, unsigned long long inlen) {
  uint32_t s[STATE_WORDS] = {0};
  add_domain(s, MESSAGE_DOMAIN);
  absorb(s, RATE_WORDS, in, (size_t)inlen);
  permute(s);
  write_block(out, RATE, s, RATE_WORDS);
  /* An empty block goes between two blocks of output. */
  s[0] ^= PADDING;
  permute(s);
  write_block(out + RATE, RATE, s, RATE_WORDS);
  return 0;
}
