/* The permutation PHOTON256. The state is 8 rows of 8 four-bit cells, stored row by row, with
 * each even column in the low half of its byte. */
#ifndef REF_PHOTON256_H
#define REF_PHOTON256_H

#include <stdint.h>

enum { PHOTON_STATE_BYTES = 32 };

void photon256(uint8_t state[PHOTON_STATE_BYTES]);

/* Kernel: all 12 rounds.
 * in and out: the 32 bytes of the state. */
void photon256_bytes(uint8_t *out, const uint8_t *in);

#endif
