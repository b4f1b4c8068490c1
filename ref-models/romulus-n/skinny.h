/* The tweakable block cipher Skinny-128-384+. A block and each tweakey array are 4 by 4 bytes,
 * stored row by row. */
#ifndef REF_SKINNY_H
#define REF_SKINNY_H

#include <stdint.h>

void skinny128_384_plus(uint8_t block[16], const uint8_t tk1[16], const uint8_t tk2[16],
                        const uint8_t tk3[16]);

/* Kernel: all 40 rounds. The second half of TK1 is zero, as it always is in Romulus-N.
 * in: the block (16 bytes), the first half of TK1 (8), TK2 (16), then TK3 (16).
 * out: the encrypted block (16). */
void skinny128_384_plus_bytes(uint8_t *out, const uint8_t *in);

#endif
