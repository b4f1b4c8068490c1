/* AES-128, from FIPS 197. Blocks and keys are in that standard's byte order. */
#ifndef REF_AES128_H
#define REF_AES128_H

#include <stdint.h>

/* out may be the same buffer as block. */
void aes128_encrypt(uint8_t out[16], const uint8_t block[16], const uint8_t key[16]);

/* Kernel: one block.
 * in: the block (16 bytes), then the key (16). out: the encrypted block (16). */
void aes128_bytes(uint8_t *out, const uint8_t *in);

/* Kernel: likewise, for the inverse cipher. */
void aes128_decrypt_bytes(uint8_t *out, const uint8_t *in);

#endif
