/* AES-128. A word is a column, with row 0 in its low byte. */
#ifndef KERNELS_AES128_H
#define KERNELS_AES128_H

#include <stdint.h>

/* Two columns. */
typedef uint64_t __attribute__((may_alias)) aes_half;

/* A call encrypts AES_BLOCKS blocks, which follow one another. */
#ifdef BITSLICED
enum { AES_BLOCKS = 2 };
#else
enum { AES_BLOCKS = 1 };
#endif

enum { AES_WORDS = 4, AES_BATCH_WORDS = AES_BLOCKS * AES_WORDS };
enum { AES_ROUND_KEY_WORDS = 11 * AES_BATCH_WORDS };

/* RV64 loads round keys by the register. */
#define ROUND_KEYS_ALIGNED __attribute__((aligned(sizeof(long))))

/* The key is in the first four words. */
void aes128_expand_key(uint32_t round_keys[AES_ROUND_KEY_WORDS]);

void aes128_encrypt(uint32_t out[AES_BATCH_WORDS], const uint32_t in[AES_BATCH_WORDS],
                    const uint32_t round_keys[AES_ROUND_KEY_WORDS]);

#endif
