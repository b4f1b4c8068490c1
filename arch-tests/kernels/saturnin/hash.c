/* Saturnin-Hash. */
#include "cascade.h"
#include "crypto_api.h"

int crypto_hash(unsigned char *out, const unsigned char *in, unsigned long long inlen) {
  uint32_t chain[WORDS] = {0}, words[WORDS];
  cascade(chain, in, (size_t)inlen, saturnin_hash_constants, HASH_SUPER_ROUNDS);
  unslice(words, chain);
  write_block(out, BLOCK, words, WORDS);
  return 0;
}
