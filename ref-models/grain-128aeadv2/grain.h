/* The pre-output generator of Grain-128AEADv2. */
#ifndef REF_GRAIN_H
#define REF_GRAIN_H

#include "../common/register128.h"

typedef struct {
    register128 lfsr, nfsr;
} grain_state;

/* Loads the key and the nonce, and runs the 384 clocks whose output is fed back. */
grain_state grain_start(const uint8_t key[16], const uint8_t nonce[12]);

/* Clocks `count` times, at most 64. The output of clock i is bit i of the result. */
uint64_t grain_preoutput(grain_state *g, unsigned count);

/* Kernel: 32 clocks, with no output fed back.
 * in: the LFSR (16 bytes), then the NFSR (16).
 * out: the new LFSR (16), the new NFSR (16), then the output bits y0 to y31 (4).
 * Bit i of each of these is bit i % 8 of its byte i / 8. */
void grain_preoutput32_bytes(uint8_t *out, const uint8_t *in);

#endif
