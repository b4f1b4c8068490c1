/* SHA-256, from FIPS 180-4, section 6.2. */
#include <string.h>

#include "../common/bytes.h"
#include "../common/crypto_api.h"
#include "../common/merkle_damgard.h"
#include "api.h"

/* Kernel: the compression function.
 * in: the chaining value (32 bytes), then the block (64). out: the next chaining value. */
void sha256_compress_bytes(uint8_t *out, const uint8_t *in);

static const uint32_t INITIAL[8] = {
    0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19,
};

static const uint32_t K[64] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2,
};

static uint32_t big_sigma0(uint32_t x) { return rotr32(x, 2) ^ rotr32(x, 13) ^ rotr32(x, 22); }
static uint32_t big_sigma1(uint32_t x) { return rotr32(x, 6) ^ rotr32(x, 11) ^ rotr32(x, 25); }
static uint32_t small_sigma0(uint32_t x) { return rotr32(x, 7) ^ rotr32(x, 18) ^ x >> 3; }
static uint32_t small_sigma1(uint32_t x) { return rotr32(x, 17) ^ rotr32(x, 19) ^ x >> 10; }

static void compress(uint8_t *out, const uint8_t *chain, const uint8_t *block) {
    enum { A, B, C, D, E, F, G, H };
    uint32_t w[64], v[8];
    for (unsigned t = 0; t < 16; t++) w[t] = load32_be(block + 4 * t);
    for (unsigned t = 16; t < 64; t++) {
        w[t] = small_sigma1(w[t - 2]) + w[t - 7] + small_sigma0(w[t - 15]) + w[t - 16];
    }
    for (unsigned i = 0; i < 8; i++) v[i] = load32_be(chain + 4 * i);
    for (unsigned t = 0; t < 64; t++) {
        const uint32_t ch = (v[E] & v[F]) ^ (~v[E] & v[G]);
        const uint32_t maj = (v[A] & v[B]) ^ (v[A] & v[C]) ^ (v[B] & v[C]);
        const uint32_t t1 = v[H] + big_sigma1(v[E]) + ch + K[t] + w[t];
        const uint32_t t2 = big_sigma0(v[A]) + maj;
        for (unsigned i = H; i > A; i--) v[i] = v[i - 1];
        v[E] += t1;
        v[A] = t1 + t2;
    }
    for (unsigned i = 0; i < 8; i++) store32_be(out + 4 * i, load32_be(chain + 4 * i) + v[i]);
}

void sha256_compress_bytes(uint8_t *out, const uint8_t *in) { compress(out, in, in + CRYPTO_BYTES); }

int crypto_hash(unsigned char *out, const unsigned char *in, unsigned long long inlen) {
    uint8_t chain[CRYPTO_BYTES];
    for (unsigned i = 0; i < 8; i++) store32_be(chain + 4 * i, INITIAL[i]);
    merkle_damgard(chain, compress, 64, in, (size_t)inlen);
    memcpy(out, chain, CRYPTO_BYTES);
    return 0;
}
