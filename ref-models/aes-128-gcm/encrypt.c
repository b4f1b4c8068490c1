/* AES-128 in Galois/Counter Mode with a 96-bit IV, from NIST SP 800-38D. */
#include <string.h>

#include "../common/aead.h"
#include "../common/bytes.h"
#include "aes128.h"
#include "api.h"

enum { BLOCK = 16 };

/* A block as an element of GF(2^128). The top bit of `left` is the coefficient of x^0. */
typedef struct {
    uint64_t left, right;
} element;

static element load_element(const uint8_t block[BLOCK]) {
    const element e = {.left = load64_be(block), .right = load64_be(block + 8)};
    return e;
}

static element add(element a, element b) {
    const element sum = {.left = a.left ^ b.left, .right = a.right ^ b.right};
    return sum;
}

/* Algorithm 1 of the standard. */
static element multiply(element x, element v) {
    const uint64_t r = 0xe100000000000000;
    element z = {0, 0};
    for (unsigned i = 0; i < 128; i++) {
        const uint64_t x_i = (i < 64 ? x.left : x.right) >> (63 - i % 64) & 1;
        z.left ^= x_i * v.left;
        z.right ^= x_i * v.right;

        const uint64_t last_bit = v.right & 1;
        v.right = v.right >> 1 | v.left << 63;
        v.left = v.left >> 1 ^ last_bit * r;
    }
    return z;
}

/* Continues GHASH from y, over data that zeros fill to whole blocks. */
static element ghash(element y, element h, const uint8_t *data, size_t bytes) {
    for (size_t at = 0; at < bytes; at += BLOCK) {
        uint8_t block[BLOCK];
        read_block(block, BLOCK, data, bytes, at, 0);
        y = multiply(add(y, load_element(block)), h);
    }
    return y;
}

/* Counter 1 gives J0, which masks the tag. The message starts at 2. */
static void encrypt_counter(uint8_t out[BLOCK], const aead_call *call, uint32_t counter) {
    memcpy(out, call->nonce, CRYPTO_NPUBBYTES);
    store32_be(out + CRYPTO_NPUBBYTES, counter);
    aes128_encrypt(out, out, call->key);
}

static void gctr(const aead_call *call) {
    uint8_t keystream[BLOCK];
    for (size_t i = 0; i < call->text_bytes; i++) {
        if (i % BLOCK == 0) encrypt_counter(keystream, call, (uint32_t)(2 + i / BLOCK));
        call->out[i] = call->in[i] ^ keystream[i % BLOCK];
    }
}

static void authenticate(const aead_call *call, const uint8_t *ciphertext, uint8_t *tag) {
    uint8_t block[BLOCK] = {0};
    aes128_encrypt(block, block, call->key);
    const element h = load_element(block);
    const element lengths = {.left = 8 * (uint64_t)call->ad_bytes,
                             .right = 8 * (uint64_t)call->text_bytes};

    element s = {0, 0};
    s = ghash(s, h, call->ad, call->ad_bytes);
    s = ghash(s, h, ciphertext, call->text_bytes);
    s = multiply(add(s, lengths), h);

    encrypt_counter(block, call, 1);
    s = add(s, load_element(block));
    store64_be(tag, s.left);
    store64_be(tag + 8, s.right);
}

const size_t aead_tag_bytes = CRYPTO_ABYTES;

void aead_run(const aead_call *call, uint8_t *tag) {
    if (call->direction == AEAD_DECRYPT) authenticate(call, call->in, tag);
    gctr(call);
    if (call->direction == AEAD_ENCRYPT) authenticate(call, call->out, tag);
}
