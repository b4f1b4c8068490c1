#include "../aes-128-gcm/aes128.h"
#include "../common/comet.h"

void comet_cipher(uint8_t out[16], const uint8_t block[16], const uint8_t key[16]) {
    aes128_encrypt(out, block, key);
}
