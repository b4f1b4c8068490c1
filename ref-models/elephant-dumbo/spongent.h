/* The permutation Spongent-pi[160]. Bit j of the state is bit j % 8 of byte j / 8. */
#ifndef REF_SPONGENT_H
#define REF_SPONGENT_H

#include <stdint.h>

enum { SPONGENT_BYTES = 20 };

void spongent160(uint8_t *state);

/* Kernel: all 80 rounds.
 * in and out: the 20 bytes of the state. */
void spongent160_bytes(uint8_t *out, const uint8_t *in);

#endif
