/* Keccak-f[200]. Lane (x, y) is byte 5y + x of the state. */
#ifndef KECCAK_F200_H
#define KECCAK_F200_H

#include <stdint.h>

enum { F200_BYTES = 25, F200_WORDS = 7 };

/* The state is aligned, and may be read and written as seven words. The three bytes past its end
 * hold anything, before and after. */
void keccak_f200(uint8_t state[4 * F200_WORDS]);

/* Permutes four such states, which follow one another. */
void keccak_f200_times4(uint32_t states[4 * F200_WORDS]);

/* The rounds behind that. Bit 4j + b of a word is bit j of its lane in state b. */
void keccak_f200_interleaved(uint32_t lanes[F200_BYTES]);

#endif
