/* What the AEAD and the hash share in Bao et al., "PHOTON-Beetle Authenticated Encryption and
 * Hash Family". */
#ifndef REF_PHOTON_BEETLE_H
#define REF_PHOTON_BEETLE_H

#include <stddef.h>

#include "photon256.h"

/* The first byte of Ozs, the padding of a short block. */
enum { BEETLE_PADDING = 0x01 };

/* Adds a 3-bit domain constant to the end of the state. */
void beetle_add_constant(uint8_t *state, unsigned constant);

/* HASH, without its constant: permutes before each block of data. */
void beetle_absorb(uint8_t *state, size_t rate, const uint8_t *data, size_t bytes);

/* TAG, for a multiple of 16 bytes. */
void beetle_tag(uint8_t *state, uint8_t *tag, size_t bytes);

#endif
