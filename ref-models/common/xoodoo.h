/* The permutation Xoodoo[12]. The state is 3 planes of 4 lanes; lane x of plane y is the
 * little-endian 32-bit word number 4y + x. */
#ifndef REF_XOODOO_H
#define REF_XOODOO_H

#include <stdint.h>

enum { XOODOO_STATE_BYTES = 48 };

void xoodoo12(uint8_t state[XOODOO_STATE_BYTES]);

/* Kernel: all 12 rounds.
 * in and out: the 48 bytes of the state. */
void xoodoo12_bytes(uint8_t *out, const uint8_t *in);

#endif
