/* Spongent-pi[160], on five little-endian words. */
#ifndef KERNELS_SPONGENT_H
#define KERNELS_SPONGENT_H

#ifdef __ASSEMBLER__

#define ROUNDS 80

/* Expands `action counter, mirrored` for each round. The counter is added to the first byte of
 * the state, and its mirror image to the last. */
.macro each_round action
    .set    .Lcounter, 0x75
    .rept   ROUNDS
    .set    .Lmirrored, 0
    .irp    bit, 0, 1, 2, 3, 4, 5, 6
    .set    .Lmirrored, .Lmirrored | (((.Lcounter >> \bit) & 1) << (7 - \bit))
    .endr
    \action .Lcounter, .Lmirrored
    .set    .Lcounter, ((.Lcounter << 1) & 0x7f) | (((.Lcounter >> 6) ^ (.Lcounter >> 5)) & 1)
    .endr
.endm

#else

#include <stdint.h>

enum { SPONGENT_WORDS = 5 };

void spongent160(uint32_t state[SPONGENT_WORDS]);

#endif
#endif
