/* The counter mode of SP 800-38A. As in GCM, only the last 32 bits of the block count. */
#include <string.h>

#include "../aes-128-gcm/aes128.h"
#include "../common/bytes.h"

enum { BLOCK = 16, KEY = 16 };

/* Kernels: 4 and 128 blocks.
 * in: the first counter block (16 bytes), the key (16), then the text. out: the text, encrypted. */
void aes128_ctr_64_bytes(uint8_t *out, const uint8_t *in);
void aes128_ctr_2048_bytes(uint8_t *out, const uint8_t *in);

static void ctr(uint8_t *out, const uint8_t *in, size_t bytes) {
    const uint8_t *key = in + BLOCK, *text = key + KEY;
    uint8_t counter[BLOCK];
    memcpy(counter, in, BLOCK);
    for (size_t at = 0; at < bytes; at += BLOCK) {
        aes128_encrypt(out + at, counter, key);
        xor_bytes(out + at, text + at, BLOCK);
        store32_be(counter + 12, load32_be(counter + 12) + 1);
    }
}

void aes128_ctr_64_bytes(uint8_t *out, const uint8_t *in) { ctr(out, in, 64); }

void aes128_ctr_2048_bytes(uint8_t *out, const uint8_t *in) { ctr(out, in, 2048); }
