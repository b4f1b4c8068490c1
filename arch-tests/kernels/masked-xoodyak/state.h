/* Masked Xoodoo as C sees it. */
#ifndef MASKED_XOODYAK_STATE_H
#define MASKED_XOODYAK_STATE_H

#include "../common/words.h"

enum { STATE_WORDS = 12 };

/* Each lane is the XOR of its two shares. The lanes are those of plane A, then of B and of C. */
typedef struct {
  uint32_t share[2][STATE_WORDS];
  /* The state of the generator from which masks and seeds come. */
  uint32_t generator;
} masked_state;

/* It refreshes the masks first, so the second share may start as zeros. */
void masked_xoodoo12(masked_state *state);

/* Seeds the generator from the input, so that tests meet other masks in each call and can be repeated.
 * That gives no protection: a device must use a true random number. */
ALWAYS_INLINE void seed_generator(masked_state *state, const uint32_t *words, size_t count) {
  state->generator = 0x9e3779b9;
  for (size_t i = 0; i < count; i++) state->generator += words[i];
}

ALWAYS_INLINE void unmask(uint32_t *words, const masked_state *state, size_t count) {
  for (size_t i = 0; i < count; i++) words[i] = state->share[0][i] ^ state->share[1][i];
}

#endif
