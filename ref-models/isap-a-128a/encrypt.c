/* ISAP-A-128a, from Dobraunig et al., "ISAP v2.0". */
#include <string.h>

#include "../common/aead.h"
#include "../common/ascon_p.h"
#include "api.h"

enum { KEY_BYTES = CRYPTO_KEYBYTES, NONCE_BYTES = CRYPTO_NPUBBYTES, IV_BYTES = 8, RATE = 8 };

/* s_H, s_B, s_E and s_K */
enum { HASH_ROUNDS = 12, BIT_ROUNDS = 1, STREAM_ROUNDS = 6, KEY_ROUNDS = 12 };

/* The first byte of IV_A, IV_KA and IV_KE; their other bytes are the same. */
typedef enum { IV_A = 1, IV_KA = 2, IV_KE = 3 } iv_kind;

/* The state prefix || IV || 0, where the prefix is the key or the nonce. */
static ascon_state start(const uint8_t prefix[KEY_BYTES], iv_kind kind) {
    const uint8_t iv[IV_BYTES] = {(uint8_t)kind, 8 * KEY_BYTES, 8 * RATE,      1,
                                  HASH_ROUNDS,   BIT_ROUNDS,    STREAM_ROUNDS, KEY_ROUNDS};
    ascon_state s = {.order = ASCON_BIG_ENDIAN};
    memcpy(s.bytes, prefix, KEY_BYTES);
    memcpy(s.bytes + KEY_BYTES, iv, IV_BYTES);
    return s;
}

/* IsapRk. The session key is the start of the state that it returns. */
static ascon_state rekey(const uint8_t *key, iv_kind kind, const uint8_t y[KEY_BYTES]) {
    ascon_state s = start(key, kind);
    ascon_p(&s, KEY_ROUNDS);
    for (unsigned i = 0; i < 8 * KEY_BYTES; i++) {
        s.bytes[0] ^= (uint8_t)(y[i / 8] << i % 8 & 0x80);
        ascon_p(&s, i + 1 < 8 * KEY_BYTES ? BIT_ROUNDS : KEY_ROUNDS);
    }
    return s;
}

/* IsapEnc, which is its own inverse. */
static void apply_keystream(const aead_call *call) {
    ascon_state s = rekey(call->key, IV_KE, call->nonce);
    memcpy(s.bytes + ASCON_STATE_BYTES - NONCE_BYTES, call->nonce, NONCE_BYTES);
    for (size_t i = 0; i < call->text_bytes; i++) {
        if (i % RATE == 0) ascon_p(&s, STREAM_ROUNDS);
        call->out[i] = call->in[i] ^ s.bytes[i % RATE];
    }
}

/* IsapMac */
static void authenticate(const aead_call *call, const uint8_t *ciphertext, uint8_t *tag) {
    ascon_state s = start(call->nonce, IV_A);
    ascon_p(&s, HASH_ROUNDS);
    ascon_absorb(&s, RATE, HASH_ROUNDS, call->ad, call->ad_bytes);
    ascon_separate_domains(&s);
    ascon_absorb(&s, RATE, HASH_ROUNDS, ciphertext, call->text_bytes);

    const ascon_state session_key = rekey(call->key, IV_KA, s.bytes);
    memcpy(s.bytes, session_key.bytes, KEY_BYTES);
    ascon_p(&s, HASH_ROUNDS);
    memcpy(tag, s.bytes, CRYPTO_ABYTES);
}

const size_t aead_tag_bytes = CRYPTO_ABYTES;

void aead_run(const aead_call *call, uint8_t *tag) {
    if (call->direction == AEAD_DECRYPT) authenticate(call, call->in, tag);
    apply_keystream(call);
    if (call->direction == AEAD_ENCRYPT) authenticate(call, call->out, tag);
}
