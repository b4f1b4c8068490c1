#include "photon_beetle.h"

#include <string.h>

enum { SQUEEZE_RATE = 16 };

void beetle_add_constant(uint8_t *state, unsigned constant) {
    state[PHOTON_STATE_BYTES - 1] ^= (uint8_t)(constant << 5);
}

void beetle_absorb(uint8_t *state, size_t rate, const uint8_t *data, size_t bytes) {
    for (size_t i = 0; i < bytes; i++) {
        if (i % rate == 0) photon256(state);
        state[i % rate] ^= data[i];
    }
    if (bytes % rate != 0) state[bytes % rate] ^= BEETLE_PADDING;
}

void beetle_tag(uint8_t *state, uint8_t *tag, size_t bytes) {
    for (size_t at = 0; at < bytes; at += SQUEEZE_RATE) {
        photon256(state);
        memcpy(tag + at, state, SQUEEZE_RATE);
    }
}
