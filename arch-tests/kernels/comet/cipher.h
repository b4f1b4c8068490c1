/* The block cipher under COMET, on little-endian words. COMET changes the key for every block. */
#ifndef KERNELS_COMET_CIPHER_H
#define KERNELS_COMET_CIPHER_H

#include <stdint.h>

void comet_cipher(uint32_t block[4], const uint32_t key[4]);

#endif
