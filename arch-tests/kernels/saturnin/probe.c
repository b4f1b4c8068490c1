/* The kernel on bytes, for fuzz and bench: the block, then the key. */
#include "isecheck_measure.h"
#include "saturnin.h"

void saturnin_bytes(uint8_t *out, const uint8_t *in) {
  uint32_t block[WORDS], key[WORDS], words[WORDS];
  read_sliced(block, in, BLOCK);
  read_sliced(key, in + BLOCK, BLOCK);
  ISECHECK_MEASURE(saturnin_encrypt, block, block, key, AEAD_CONSTANTS(KEYSTREAM_DOMAIN),
                   AEAD_SUPER_ROUNDS);
  unslice(words, block);
  write_block(out, BLOCK, words, WORDS);
}
