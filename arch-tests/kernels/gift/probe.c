/* The kernels on bytes: the block, then the key. */
#include "gift128.h"
#include "isecheck_measure.h"

void gift128_bytes(uint8_t *out, const uint8_t *in) {
  uint32_t block[4];
  gift128_key key;
  load_big_endian(block, in);
  gift128_set_key(&key, in + 16);
  ISECHECK_MEASURE(gift128_encrypt, block, &key);
  store_big_endian(out, block);
}

#ifdef FIXSLICED
void gift128_key_schedule_bytes(uint8_t *out, const uint8_t *in) {
  uint32_t block[4], key_words[4];
  gift128_key key;
  load_big_endian(block, in);
  load_big_endian(key_words, in + 16);
  ISECHECK_MEASURE(gift128_schedule, &key, key_words);
  gift128_encrypt(block, &key);
  store_big_endian(out, block);
}
#endif
