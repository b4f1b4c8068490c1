#include "elephant.h"

#include <string.h>

#include "bytes.h"

enum { KEY_BYTES = 16, NONCE_BYTES = 12, PADDING = 0x01 };

/* The second index of mask(K, a, b) = phi_2^b(phi_1^a(P(K || 0))) says what a block is for. */
typedef enum { FOR_AD = 0, FOR_KEYSTREAM = 1, FOR_CIPHERTEXT = 2 } purpose;

typedef struct {
    uint8_t bytes[ELEPHANT_MAX_BLOCK_BYTES];
} block;

static block phi1(const elephant_instance *e, block x) {
    const uint8_t feedback = e->lfsr_feedback(x.bytes);
    memmove(x.bytes, x.bytes + 1, e->block_bytes - 1);
    x.bytes[e->block_bytes - 1] = feedback;
    return x;
}

static block phi2(const elephant_instance *e, block x) {
    block result = phi1(e, x);
    xor_bytes(result.bytes, x.bytes, e->block_bytes);
    return result;
}

/* P(x + mask(K, a, b)) + mask(K, a, b), given mask(K, a, 0). */
static block masked_permutation(const elephant_instance *e, block x, block mask, purpose b) {
    for (unsigned i = 0; i < (unsigned)b; i++) mask = phi2(e, mask);
    xor_bytes(x.bytes, mask.bytes, e->block_bytes);
    e->permute(x.bytes);
    xor_bytes(x.bytes, mask.bytes, e->block_bytes);
    return x;
}

static void apply_keystream(const elephant_instance *e, const aead_call *call, block mask) {
    block nonce = {{0}};
    memcpy(nonce.bytes, call->nonce, NONCE_BYTES);
    for (size_t at = 0; at < call->text_bytes; at += e->block_bytes) {
        const block keystream = masked_permutation(e, nonce, mask, FOR_KEYSTREAM);
        const size_t used = min_size(e->block_bytes, call->text_bytes - at);
        for (size_t i = 0; i < used; i++) call->out[at + i] = call->in[at + i] ^ keystream.bytes[i];
        mask = phi1(e, mask);
    }
}

/* Adds to the sum each masked and permuted block of the padded data, from offset `at` on. */
static void accumulate(const elephant_instance *e, block *sum, block mask, purpose b,
                       const uint8_t *data, size_t bytes, size_t at) {
    for (; at <= bytes; at += e->block_bytes) {
        block x = {{0}};
        read_block(x.bytes, e->block_bytes, data, bytes, at, PADDING);
        x = masked_permutation(e, x, mask, b);
        xor_bytes(sum->bytes, x.bytes, e->block_bytes);
        mask = phi1(e, mask);
    }
}

static void authenticate(const elephant_instance *e, const aead_call *call, block mask,
                         const uint8_t *ciphertext, uint8_t *tag) {
    /* The first block of N || A || 1 enters the sum as it is: its mask is kept for the end. */
    const size_t first_ad_bytes = e->block_bytes - NONCE_BYTES;
    block sum = {{0}};
    memcpy(sum.bytes, call->nonce, NONCE_BYTES);
    read_block(sum.bytes + NONCE_BYTES, first_ad_bytes, call->ad, call->ad_bytes, 0, PADDING);

    accumulate(e, &sum, phi1(e, mask), FOR_AD, call->ad, call->ad_bytes, first_ad_bytes);
    accumulate(e, &sum, mask, FOR_CIPHERTEXT, ciphertext, call->text_bytes, 0);
    sum = masked_permutation(e, sum, mask, FOR_AD);
    memcpy(tag, sum.bytes, aead_tag_bytes);
}

void elephant(const elephant_instance *e, const aead_call *call, uint8_t *tag) {
    block mask = {{0}};
    memcpy(mask.bytes, call->key, KEY_BYTES);
    e->permute(mask.bytes);

    if (call->direction == AEAD_DECRYPT) authenticate(e, call, mask, call->in, tag);
    apply_keystream(e, call, mask);
    if (call->direction == AEAD_ENCRYPT) authenticate(e, call, mask, call->out, tag);
}
