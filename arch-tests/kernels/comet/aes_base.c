#include "../aes/aes128.h"
#include "cipher.h"

void comet_cipher(uint32_t block[4], const uint32_t key[4]) {
  uint32_t round_keys[AES_ROUND_KEY_WORDS];
  for (int i = 0; i < AES_WORDS; i++) round_keys[i] = key[i];
  aes128_expand_key(round_keys);
  aes128_encrypt(block, block, round_keys);
}
