/* CHAM-128/128 with its original 80 rounds, from Koo et al., "CHAM: A Family of Lightweight Block
 * Ciphers for Resource-Constrained Devices". Words are little-endian. */
#include "../common/bytes.h"
#include "../common/comet.h"

enum { ROUNDS = 80 };

void comet_cipher(uint8_t out[16], const uint8_t block[16], const uint8_t key[16]) {
    uint32_t x[4], round_keys[8];
    for (unsigned i = 0; i < 4; i++) {
        const uint32_t k = load32_le(key + 4 * i);
        round_keys[i] = k ^ rotl32(k, 1) ^ rotl32(k, 8);
        round_keys[(i + 4) ^ 1] = k ^ rotl32(k, 1) ^ rotl32(k, 11);
        x[i] = load32_le(block + 4 * i);
    }

    for (uint32_t round = 0; round < ROUNDS; round++) {
        const unsigned inner = round % 2 ? 8 : 1, outer = round % 2 ? 1 : 8;
        const uint32_t sum = (x[0] ^ round) + (rotl32(x[1], inner) ^ round_keys[round % 8]);
        for (unsigned i = 0; i < 3; i++) x[i] = x[i + 1];
        x[3] = rotl32(sum, outer);
    }
    for (unsigned i = 0; i < 4; i++) store32_le(out + 4 * i, x[i]);
}

/* Kernel. in: the block (16 bytes), then the key (16). out: the encrypted block (16). */
void cham128_bytes(uint8_t *out, const uint8_t *in);
void cham128_bytes(uint8_t *out, const uint8_t *in) { comet_cipher(out, in, in + 16); }
