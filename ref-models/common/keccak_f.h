/* The permutations Keccak-f[25w] of FIPS 202, section 3, for lanes of w = 8 and of w = 64 bits.
 * Lane (x, y) is the little-endian number at byte (5y + x) w / 8 of the state. */
#ifndef REF_KECCAK_F_H
#define REF_KECCAK_F_H

#include <stdint.h>

enum { KECCAK_F200_BYTES = 25, KECCAK_F1600_BYTES = 200 };

void keccak_f200(uint8_t *state);
void keccak_f1600(uint8_t *state);

/* Kernels: all 18 and all 24 rounds.
 * in and out: the bytes of the state. */
void keccak_f200_bytes(uint8_t *out, const uint8_t *in);
void keccak_f1600_bytes(uint8_t *out, const uint8_t *in);

#endif
