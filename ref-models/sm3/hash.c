/* SM3, from GB/T 32905-2016. */
#include <string.h>

#include "../common/bytes.h"
#include "../common/crypto_api.h"
#include "../common/merkle_damgard.h"
#include "api.h"

/* Kernel: the compression function.
 * in: the chaining value (32 bytes), then the block (64). out: the next chaining value. */
void sm3_compress_bytes(uint8_t *out, const uint8_t *in);

static const uint32_t INITIAL[8] = {
    0x7380166f, 0x4914b2b9, 0x172442d7, 0xda8a0600, 0xa96f30bc, 0x163138aa, 0xe38dee4d, 0xb0fb0e4e,
};

static uint32_t p0(uint32_t x) { return x ^ rotl32(x, 9) ^ rotl32(x, 17); }
static uint32_t p1(uint32_t x) { return x ^ rotl32(x, 15) ^ rotl32(x, 23); }

static uint32_t ff(unsigned j, uint32_t x, uint32_t y, uint32_t z) {
    return j < 16 ? x ^ y ^ z : (x & y) | (x & z) | (y & z);
}

static uint32_t gg(unsigned j, uint32_t x, uint32_t y, uint32_t z) {
    return j < 16 ? x ^ y ^ z : (x & y) | (~x & z);
}

static void compress(uint8_t *out, const uint8_t *chain, const uint8_t *block) {
    enum { A, B, C, D, E, F, G, H };
    uint32_t w[68], v[8];
    for (unsigned j = 0; j < 16; j++) w[j] = load32_be(block + 4 * j);
    for (unsigned j = 16; j < 68; j++) {
        w[j] = p1(w[j - 16] ^ w[j - 9] ^ rotl32(w[j - 3], 15)) ^ rotl32(w[j - 13], 7) ^ w[j - 6];
    }
    for (unsigned i = 0; i < 8; i++) v[i] = load32_be(chain + 4 * i);
    for (unsigned j = 0; j < 64; j++) {
        const uint32_t t = j < 16 ? 0x79cc4519 : 0x7a879d8a;
        const uint32_t ss1 = rotl32(rotl32(v[A], 12) + v[E] + rotl32(t, j % 32), 7);
        const uint32_t ss2 = ss1 ^ rotl32(v[A], 12);
        const uint32_t tt1 = ff(j, v[A], v[B], v[C]) + v[D] + ss2 + (w[j] ^ w[j + 4]);
        const uint32_t tt2 = gg(j, v[E], v[F], v[G]) + v[H] + ss1 + w[j];
        for (unsigned i = H; i > A; i--) v[i] = v[i - 1];
        v[A] = tt1;
        v[C] = rotl32(v[C], 9);
        v[E] = p0(tt2);
        v[G] = rotl32(v[G], 19);
    }
    for (unsigned i = 0; i < 8; i++) store32_be(out + 4 * i, load32_be(chain + 4 * i) ^ v[i]);
}

void sm3_compress_bytes(uint8_t *out, const uint8_t *in) { compress(out, in, in + CRYPTO_BYTES); }

int crypto_hash(unsigned char *out, const unsigned char *in, unsigned long long inlen) {
    uint8_t chain[CRYPTO_BYTES];
    for (unsigned i = 0; i < 8; i++) store32_be(chain + 4 * i, INITIAL[i]);
    merkle_damgard(chain, compress, 64, in, (size_t)inlen);
    memcpy(out, chain, CRYPTO_BYTES);
    return 0;
}
