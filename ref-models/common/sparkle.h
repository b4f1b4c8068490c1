/* The permutation SPARKLE-384, from Beierle et al., "Schwaemm and Esch: Lightweight Authenticated
 * Encryption and Hashing using the Sparkle Permutation Family". The state is six branches
 * (x, y), stored as the little-endian 32-bit words x0, y0, x1, y1, ..., x5, y5. */
#ifndef REF_SPARKLE_H
#define REF_SPARKLE_H

#include <stdint.h>

enum { SPARKLE_STATE_BYTES = 48, SPARKLE_HALF_BYTES = 24 };
enum { SPARKLE_SLIM_STEPS = 7, SPARKLE_BIG_STEPS = 11 };

void sparkle384(uint8_t state[SPARKLE_STATE_BYTES], unsigned steps);

/* The linear layer's Feistel function M_3, in place on three branches. */
void sparkle_m3(uint8_t half[SPARKLE_HALF_BYTES]);

/* Kernel: 11 steps.
 * in and out: the 48 bytes of the state. */
void sparkle384_11_bytes(uint8_t *out, const uint8_t *in);

#endif
