/* What the C and the assembly of Grain-128AEADv2 share. */
#ifndef KERNELS_GRAIN_H
#define KERNELS_GRAIN_H

/* Input is handled in chunks. A chunk takes 7.5 times its size in stack, and ends with over 1,000
 * cycles of work that a larger one would spread more thinly. */
#define CHUNK_BYTES 512

/* The authenticator turns each group of 16 bytes into 9 lanes; see authenticator.c. */
#define GROUP_BYTES 16
#define LANES       9

#ifndef __ASSEMBLER__

#include "../common/words.h"

typedef struct {
  uint32_t lfsr[4], nfsr[4];
} generator;

typedef struct {
  uint32_t encryption[CHUNK_BYTES / 4], authentication[CHUNK_BYTES / 4];
} keystream;

/* Clocks 32 times and returns the pre-output. */
uint32_t grain_clock32(generator *g);

/* Fills the first `size` bytes of both streams. The size is a positive multiple of 8. */
void grain_keystream(generator *g, keystream *out, size_t size);

typedef struct {
  uint32_t data, key;
} lane;

typedef struct {
  lane lanes[LANES];
} group;

/* For each lane of the groups after `before` and up to `last`, sets bit 15 - d of its sum to the
 * inner product of its data with its key delayed by d bits. The data is itself delayed by up to
 * 3 bits, so the last 3 count in full only in the next call, which gets `last` as `before`.
 * The upper halves of the sums mean nothing. */
void grain_correlate(const group *before, const group *last, uint32_t sums[LANES]);

typedef struct {
  uint32_t phase[4];
} phases;

typedef struct {
  uint32_t accumulator[2];
  phases previous_key;
  group groups[1 + CHUNK_BYTES / GROUP_BYTES];
} authenticator;

/* Takes the initial accumulator and shift register from the generator. */
void authenticator_start(authenticator *a, generator *g);

/* Takes a positive number of groups. The data of the last call must end with 12 zero bits. */
void authenticator_update(authenticator *a, const uint32_t *data, const uint32_t *key,
                          size_t count);

#endif
#endif
