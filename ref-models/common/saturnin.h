/* The block cipher of Canteaut et al., "Saturnin: a suite of lightweight symmetric algorithms for
 * post-quantum security", and the Cascade that its AEAD and its hash share. */
#ifndef REF_SATURNIN_H
#define REF_SATURNIN_H

#include <stddef.h>
#include <stdint.h>

enum { SATURNIN_BYTES = 32, SATURNIN_PADDING = 0x80 };

typedef struct {
    unsigned super_rounds, domain;
} saturnin_variant;

/* out may be the same buffer as block or key. */
void saturnin(saturnin_variant variant, uint8_t *out, const uint8_t *block, const uint8_t *key);

/* chain = Saturnin(block) + block, with the chain as the key. */
void saturnin_compress(saturnin_variant variant, uint8_t *chain, const uint8_t *block);

/* Compresses each block of the padded data. The last has the next domain after the variant's. */
void saturnin_cascade(saturnin_variant variant, uint8_t *chain, const uint8_t *data, size_t bytes);

#endif
