#include "permutation.h"

#include <string.h>

#include "../common/register128.h"

void tinyjambu_p(uint8_t state[TINYJAMBU_STATE_BYTES], const uint8_t key[16], unsigned rounds) {
    const register128 k = register_load(key);
    register128 s = register_load(state);
    for (unsigned i = 0; i < rounds; i++) {
        const unsigned nand = 1 ^ (register_bit(s, 70) & register_bit(s, 85));
        const unsigned feedback = register_bit(s, 0) ^ register_bit(s, 47) ^ nand ^
                                  register_bit(s, 91) ^ register_bit(k, i % 128);
        register_shift_in(&s, feedback);
    }
    register_store(state, s);
}

void tinyjambu_p1024_bytes(uint8_t *out, const uint8_t *in) {
    memmove(out, in, TINYJAMBU_STATE_BYTES);
    tinyjambu_p(out, in + TINYJAMBU_STATE_BYTES, 1024);
}
