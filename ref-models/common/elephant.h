/* The mode of Beyne, Chen, Dobraunig and Mennink, "Elephant v2", with a 16-byte key and a 12-byte
 * nonce. */
#ifndef REF_ELEPHANT_H
#define REF_ELEPHANT_H

#include "aead.h"

enum { ELEPHANT_MAX_BLOCK_BYTES = 25 };

typedef struct {
    size_t block_bytes;
    void (*permute)(uint8_t *state);
    /* The byte that enters the masking LFSR, phi_1, as x[0] leaves it. */
    uint8_t (*lfsr_feedback)(const uint8_t *x);
} elephant_instance;

void elephant(const elephant_instance *e, const aead_call *call, uint8_t *tag);

#endif
