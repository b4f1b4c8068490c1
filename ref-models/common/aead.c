/* The part of the NIST API that is the same for every AEAD: placing and checking the tag. */
#include "aead.h"

#include <string.h>

#include "bytes.h"
#include "crypto_api.h"

/* Reads every byte, so that the time does not show where a forgery first differs. */
static int tags_match(const uint8_t *a, const uint8_t *b) {
    uint8_t difference = 0;
    for (size_t i = 0; i < aead_tag_bytes; i++) difference |= a[i] ^ b[i];
    return difference == 0;
}

size_t aead_crypt_block(uint8_t *plaintext, size_t block_bytes, const aead_call *call, size_t at,
                        const uint8_t *keystream, uint8_t padding) {
    const size_t used = min_size(block_bytes, call->text_bytes - at);
    memset(plaintext, 0, block_bytes);
    for (size_t i = 0; i < used; i++) plaintext[i] = aead_crypt_byte(call, at + i, keystream[i]);
    if (used < block_bytes) plaintext[used] = padding;
    return used;
}

int crypto_aead_encrypt(unsigned char *c, unsigned long long *clen,
                        const unsigned char *m, unsigned long long mlen,
                        const unsigned char *ad, unsigned long long adlen,
                        const unsigned char *nsec, const unsigned char *npub,
                        const unsigned char *k) {
    (void)nsec;
    const aead_call call = {.direction = AEAD_ENCRYPT, .key = k, .nonce = npub,
                            .ad = ad, .ad_bytes = (size_t)adlen,
                            .in = m, .out = c, .text_bytes = (size_t)mlen};
    aead_run(&call, c + call.text_bytes);
    *clen = mlen + aead_tag_bytes;
    return 0;
}

int crypto_aead_decrypt(unsigned char *m, unsigned long long *mlen, unsigned char *nsec,
                        const unsigned char *c, unsigned long long clen,
                        const unsigned char *ad, unsigned long long adlen,
                        const unsigned char *npub, const unsigned char *k) {
    (void)nsec;
    *mlen = 0;
    if (clen < aead_tag_bytes) return -1;

    const aead_call call = {.direction = AEAD_DECRYPT, .key = k, .nonce = npub,
                            .ad = ad, .ad_bytes = (size_t)adlen,
                            .in = c, .out = m, .text_bytes = (size_t)clen - aead_tag_bytes};
    uint8_t tag[AEAD_MAX_TAG_BYTES];
    aead_run(&call, tag);
    if (!tags_match(tag, c + call.text_bytes)) {
        for (size_t i = 0; i < call.text_bytes; i++) m[i] = 0;
        return -1;
    }
    *mlen = call.text_bytes;
    return 0;
}
