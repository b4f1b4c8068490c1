/* The kernel on bytes: the block, then the key. CIPHER_BYTES is its name in the reference. */
#include "../common/words.h"
#include "cipher.h"
#include "isecheck_measure.h"

void CIPHER_BYTES(uint8_t *out, const uint8_t *in) {
  uint32_t block[4], key[4];
  load_words(block, in, 4);
  load_words(key, in + 16, 4);
  ISECHECK_MEASURE(comet_cipher, block, key);
  store_words(out, block, 4);
}
