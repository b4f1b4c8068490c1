/* The keyed permutation of TinyJAMBU-128. Bit i of the state or the key is bit i % 8 of its
 * byte i / 8. */
#ifndef REF_TINYJAMBU_PERMUTATION_H
#define REF_TINYJAMBU_PERMUTATION_H

#include <stdint.h>

enum { TINYJAMBU_STATE_BYTES = 16 };

/* P_rounds */
void tinyjambu_p(uint8_t state[TINYJAMBU_STATE_BYTES], const uint8_t key[16], unsigned rounds);

/* Kernel: P_1024.
 * in: the state (16 bytes), then the key (16). out: the new state (16). */
void tinyjambu_p1024_bytes(uint8_t *out, const uint8_t *in);

#endif
