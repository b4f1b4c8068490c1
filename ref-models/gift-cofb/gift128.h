/* GIFT-128 in the bit-sliced form of GIFT-COFB. A block is the slices S0 to S3, four big-endian
 * 32-bit words; a key is W0 to W7, eight big-endian 16-bit words. */
#ifndef REF_GIFT128_H
#define REF_GIFT128_H

#include <stdint.h>

/* out may be the same buffer as block. */
void gift128_encrypt(uint8_t out[16], const uint8_t block[16], const uint8_t key[16]);

/* Kernel: all 40 rounds.
 * in: the block (16 bytes), then the key (16). out: the encrypted block (16). */
void gift128_bytes(uint8_t *out, const uint8_t *in);

#endif
