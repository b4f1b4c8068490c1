/* What a member of COMET-128 defines so that comet.c can give it the mode. */
#ifndef REF_COMET_H
#define REF_COMET_H

#include <stdint.h>

/* out is a buffer of its own. */
void comet_cipher(uint8_t out[16], const uint8_t block[16], const uint8_t key[16]);

#endif
