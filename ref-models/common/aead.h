/* What an AEAD algorithm defines so that aead.c can give it the NIST API. */
#ifndef REF_AEAD_H
#define REF_AEAD_H

#include <stddef.h>
#include <stdint.h>

enum { AEAD_MAX_TAG_BYTES = 32 };

typedef enum { AEAD_ENCRYPT, AEAD_DECRYPT } aead_direction;

/* One encryption or decryption. `in` and `out` hold text_bytes each, and may be the same buffer. */
typedef struct {
    aead_direction direction;
    const uint8_t *key;
    const uint8_t *nonce;
    const uint8_t *ad;
    size_t ad_bytes;
    const uint8_t *in;
    uint8_t *out;
    size_t text_bytes;
} aead_call;

extern const size_t aead_tag_bytes;

/* Writes call->out, and the tag that belongs to the message. */
void aead_run(const aead_call *call, uint8_t *tag);

/* Encrypts or decrypts byte i, and returns the plaintext byte, which is what most modes
 * authenticate. */
static inline uint8_t aead_crypt_byte(const aead_call *call, size_t i, uint8_t keystream) {
    const uint8_t in = call->in[i];
    call->out[i] = in ^ keystream;
    return call->direction == AEAD_ENCRYPT ? in : call->out[i];
}

/* As read_block, for the plaintext of the block at offset `at`, which it encrypts or decrypts. */
size_t aead_crypt_block(uint8_t *plaintext, size_t block_bytes, const aead_call *call, size_t at,
                        const uint8_t *keystream, uint8_t padding);

#endif
