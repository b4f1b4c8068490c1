#include "cyclist.h"

#include <string.h>

#include "bytes.h"

enum { HASH_RATE = 16, KEYED_IN_RATE = 44, KEYED_OUT_RATE = 24 };

/* The colour bytes c_D and c_U. Only the first block of a call has one. */
enum { NO_COLOUR = 0x00, ABSORB_KEY = 0x02, ABSORB = 0x03, SQUEEZE = 0x40, CRYPT = 0x80 };

/* Down, once the `used` bytes of its block have been added to the state. */
static void down(cyclist *c, size_t used, uint8_t colour) {
    c->phase = CYCLIST_DOWN;
    c->state[used] ^= 0x01;
    c->state[XOODOO_STATE_BYTES - 1] ^= c->mode == CYCLIST_HASH ? colour & 0x01 : colour;
}

/* Up. Its output is the start of the state. */
static void up(cyclist *c, uint8_t colour) {
    c->phase = CYCLIST_UP;
    if (c->mode == CYCLIST_KEYED) c->state[XOODOO_STATE_BYTES - 1] ^= colour;
    xoodoo12(c->state);
}

/* Here and below, an empty string is one empty block. */
static void absorb_any(cyclist *c, const uint8_t *data, size_t bytes, uint8_t colour) {
    for (size_t at = 0; at == 0 || at < bytes; at += c->absorb_rate) {
        const size_t used = min_size(c->absorb_rate, bytes - at);
        if (c->phase != CYCLIST_UP) up(c, NO_COLOUR);
        for (size_t i = 0; i < used; i++) c->state[i] ^= data[at + i];
        down(c, used, at == 0 ? colour : NO_COLOUR);
    }
}

cyclist cyclist_start_hash(void) {
    const cyclist c = {.mode = CYCLIST_HASH, .phase = CYCLIST_UP,
                       .absorb_rate = HASH_RATE, .squeeze_rate = HASH_RATE};
    return c;
}

cyclist cyclist_start_keyed(const uint8_t *key, size_t key_bytes, const uint8_t *id,
                            size_t id_bytes) {
    cyclist c = {.mode = CYCLIST_KEYED, .phase = CYCLIST_UP,
                 .absorb_rate = KEYED_IN_RATE, .squeeze_rate = KEYED_OUT_RATE};
    uint8_t block[KEYED_IN_RATE];
    memcpy(block, key, key_bytes);
    for (size_t i = 0; i < id_bytes; i++) block[key_bytes + i] = id[i];
    block[key_bytes + id_bytes] = (uint8_t)id_bytes;
    absorb_any(&c, block, key_bytes + id_bytes + 1, ABSORB_KEY);
    return c;
}

void cyclist_absorb(cyclist *c, const uint8_t *data, size_t bytes) {
    absorb_any(c, data, bytes, ABSORB);
}

void cyclist_crypt(cyclist *c, const aead_call *call) {
    for (size_t at = 0; at == 0 || at < call->text_bytes; at += KEYED_OUT_RATE) {
        const size_t used = min_size(KEYED_OUT_RATE, call->text_bytes - at);
        up(c, at == 0 ? CRYPT : NO_COLOUR);
        for (size_t i = 0; i < used; i++) c->state[i] ^= aead_crypt_byte(call, at + i, c->state[i]);
        down(c, used, NO_COLOUR);
    }
}

void cyclist_squeeze(cyclist *c, uint8_t *out, size_t bytes) {
    up(c, SQUEEZE);
    for (size_t i = 0; i < bytes; i++) {
        if (i > 0 && i % c->squeeze_rate == 0) {
            down(c, 0, NO_COLOUR);
            up(c, NO_COLOUR);
        }
        out[i] = c->state[i % c->squeeze_rate];
    }
}
