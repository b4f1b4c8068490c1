/* Grain-128AEADv2, from Hell et al., "Grain-128AEADv2: A lightweight AEAD stream cipher".
 * Each byte is taken from its least significant bit up. */
#include "../common/aead.h"
#include "api.h"
#include "grain.h"

typedef struct {
    grain_state generator;
    uint64_t accumulator, shift_register;
} cipher;

/* Every byte uses 16 bits of pre-output: the even ones encrypt and the odd ones authenticate. */
typedef struct {
    uint8_t encryption, authentication;
} keystream;

static keystream next_keystream(cipher *c) {
    keystream z = {0, 0};
    for (unsigned i = 0; i < 8; i++) {
        z.encryption |= (uint8_t)(grain_preoutput(&c->generator, 1) << i);
        z.authentication |= (uint8_t)(grain_preoutput(&c->generator, 1) << i);
    }
    return z;
}

static void accumulate(cipher *c, uint8_t byte, keystream z) {
    for (unsigned i = 0; i < 8; i++) {
        c->accumulator ^= (uint64_t)(byte >> i & 1) * c->shift_register;
        c->shift_register = c->shift_register >> 1 | (uint64_t)(z.authentication >> i & 1) << 63;
    }
}

static void authenticate_only(cipher *c, uint8_t byte) { accumulate(c, byte, next_keystream(c)); }

/* DER: one byte below 128; otherwise 0x80 plus a count, then that many big-endian bytes. */
static void authenticate_length(cipher *c, size_t length) {
    if (length < 128) {
        authenticate_only(c, (uint8_t)length);
        return;
    }
    unsigned count = 0;
    for (size_t rest = length; rest > 0; rest >>= 8) count++;
    authenticate_only(c, (uint8_t)(0x80 | count));
    while (count-- > 0) authenticate_only(c, (uint8_t)(length >> 8 * count));
}

const size_t aead_tag_bytes = CRYPTO_ABYTES;

void aead_run(const aead_call *call, uint8_t *tag) {
    cipher c = {.generator = grain_start(call->key, call->nonce)};
    c.accumulator = grain_preoutput(&c.generator, 64);
    c.shift_register = grain_preoutput(&c.generator, 64);

    authenticate_length(&c, call->ad_bytes);
    for (size_t i = 0; i < call->ad_bytes; i++) authenticate_only(&c, call->ad[i]);

    for (size_t i = 0; i < call->text_bytes; i++) {
        const keystream z = next_keystream(&c);
        accumulate(&c, aead_crypt_byte(call, i, z.encryption), z);
    }

    authenticate_only(&c, 0x01); /* the padding bit */
    store64_le(tag, c.accumulator);
}
