/* The permutation of Bernstein et al., "Gimli: a cross-platform permutation", and the sponge that
 * its cipher and its hash share. Word j of row i is the little-endian number at byte 16i + 4j. */
#ifndef REF_GIMLI_H
#define REF_GIMLI_H

#include <stddef.h>
#include <stdint.h>

enum { GIMLI_STATE_BYTES = 48, GIMLI_RATE = 16 };

void gimli(uint8_t *state);

/* Follows the `used` bytes of a last block, which is never whole. */
void gimli_pad(uint8_t *state, size_t used);

/* Pads the data, and permutes after each block. */
void gimli_absorb(uint8_t *state, const uint8_t *data, size_t bytes);

/* Kernel: all 24 rounds.
 * in and out: the 48 bytes of the state. */
void gimli_bytes(uint8_t *out, const uint8_t *in);

#endif
