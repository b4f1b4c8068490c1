#include "../common/words.h"
#include "aes128.h"
#include "isecheck_measure.h"

void aes128_bytes(uint8_t *out, const uint8_t *in) {
  uint32_t block[AES_BATCH_WORDS] = {0}, round_keys[AES_ROUND_KEY_WORDS] ROUND_KEYS_ALIGNED;
  load_words(block, in, AES_WORDS);
  load_words(round_keys, in + 4 * AES_WORDS, AES_WORDS);
  aes128_expand_key(round_keys);
  ISECHECK_MEASURE(aes128_encrypt, block, block, round_keys);
  store_words(out, block, AES_WORDS);
}
