/* The kernels of aes-128 beside the one of probe.c: the key schedule, and counter mode. */
#include "../common/blocks.h"
#include "../common/shuffle.h"
#include "aes128.h"
#include "isecheck_measure.h"

enum { BLOCK = 4 * AES_WORDS, BATCH = 4 * AES_BATCH_WORDS };

/* The last four bytes of the block count, as a big-endian number. */
void aes128_ctr(uint8_t *out, const uint8_t *in, size_t size, const uint8_t first[BLOCK],
                const uint32_t round_keys[AES_ROUND_KEY_WORDS]) {
  uint32_t blocks[AES_BATCH_WORDS], stream[AES_BATCH_WORDS], plain[AES_BATCH_WORDS];
  for (int i = 0; i < AES_BLOCKS; i++) load_words(blocks + AES_WORDS * i, first, AES_WORDS);
  uint32_t counter = reverse_bytes(blocks[AES_WORDS - 1]);
  for (size_t at = 0; at < size; at += BATCH) {
    UNROLLED
    for (int i = 1; i <= AES_BLOCKS; i++) blocks[AES_WORDS * i - 1] = reverse_bytes(counter++);
    aes128_encrypt(stream, blocks, round_keys);
    crypt_block(ENCRYPT, plain, stream, AES_BATCH_WORDS, out + at, in + at, size - at, 0);
  }
}

/* The input is the first counter block, the key, and the text. */
static void measure_ctr(uint8_t *out, const uint8_t *in, size_t size) {
  uint32_t round_keys[AES_ROUND_KEY_WORDS] ROUND_KEYS_ALIGNED;
  load_words(round_keys, in + BLOCK, AES_WORDS);
  aes128_expand_key(round_keys);
  ISECHECK_MEASURE(aes128_ctr, out, in + 2 * BLOCK, size, in, round_keys);
}

void aes128_ctr_64_bytes(uint8_t *out, const uint8_t *in) { measure_ctr(out, in, 64); }

void aes128_ctr_2048_bytes(uint8_t *out, const uint8_t *in) { measure_ctr(out, in, 2048); }

void aes128_key_schedule_bytes(uint8_t *out, const uint8_t *in) {
  uint32_t block[AES_BATCH_WORDS] = {0}, round_keys[AES_ROUND_KEY_WORDS] ROUND_KEYS_ALIGNED;
  load_words(block, in, AES_WORDS);
  load_words(round_keys, in + BLOCK, AES_WORDS);
  ISECHECK_MEASURE(aes128_expand_key, round_keys);
  aes128_encrypt(block, block, round_keys);
  store_words(out, block, AES_WORDS);
}
