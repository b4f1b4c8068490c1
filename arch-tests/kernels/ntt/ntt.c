/* The transform of ML-KEM or ML-DSA on RV64, its inverse, and the product of two transforms.
 *
 * There are two passes over memory. Each holds sixteen elements in registers for up to four layers.
 * Inputs and results are the residues from 0 to Q - 1, in the standards' order. */
#include <string.h>

#include "../common/rocket.h"
#include "../common/words.h"
#include "isecheck_measure.h"
#include "ring.h"

#ifdef ML_KEM
typedef uint16_t coefficient;
#else
typedef uint32_t coefficient;
#endif

extern const uint64_t ntt_zetas[], ntt_scales[2], ntt_gammas[];

#if USE_ISE
#include "ise.h"
#else
#include "base.h"
#endif

enum { STRIDE = ELEMENTS / 16 };

ALWAYS_INLINE void load(uint64_t v[16], const element *from, size_t stride) {
  UNROLLED
  for (size_t i = 0; i < 16; i++) v[i] = from[i * stride];
}

ALWAYS_INLINE void store(element *to, const uint64_t v[16], size_t stride) {
  UNROLLED
  for (size_t i = 0; i < 16; i++) to[i * stride] = (element)v[i];
}

/* Keeps the compiler from lifting the factors out of a loop, and then spilling them. */
ALWAYS_INLINE const uint64_t *afresh(const uint64_t *table) {
  __asm__ __volatile__("" : "+r"(table));
  return table;
}

/* The elements are group `group` of `groups`, and those of a butterfly lie `distance` apart. */
ALWAYS_INLINE void forward_layer(uint64_t v[16], size_t distance, size_t groups, size_t group) {
  const uint64_t *zetas = afresh(ntt_zetas + (groups + group) * (8 / distance));
  UNROLLED
  for (size_t i = 0; i < 16; i++) {
    if (!(i & distance)) forward_butterfly(v + i, v + i + distance, zetas[i / (2 * distance)]);
  }
}

ALWAYS_INLINE void inverse_layer(uint64_t v[16], size_t distance, size_t groups, size_t group) {
  const uint64_t *end = afresh(ntt_zetas + (2 * groups - group) * (8 / distance));
  UNROLLED
  for (size_t i = 0; i < 16; i++) {
    if (i & distance) continue;
    const uint64_t sum = inverse_sum(v[i], v[i + distance]);
    v[i + distance] = inverse_difference(v[i], v[i + distance], *(end - 1 - i / (2 * distance)));
    v[i] = sum;
  }
}

SCHEDULED void NAMED(ntt)(element f[ELEMENTS]) {
  uint64_t v[16];
  ROLLED
  for (size_t first = 0; first < STRIDE; first++) {
    load(v, f + first, STRIDE);
    UNROLLED
    for (int i = 0; i < 8; i++) v[i] = lifted(v[i]);
    UNROLLED
    for (int layer = 3; layer >= 0; layer--) forward_layer(v, 1 << layer, 1, 0);
    store(f + first, v, STRIDE);
  }
  ROLLED
  for (size_t group = 0; group < STRIDE; group++) {
    load(v, f + 16 * group, 1);
    UNROLLED
    for (int layer = 3; layer >= 0; layer--) {
      if (LAST_DISTANCE <= 1 << layer && 1 << layer < STRIDE) forward_layer(v, 1 << layer, STRIDE, group);
    }
    finish_forward(v, group);
    store(f + 16 * group, v, 1);
  }
}

SCHEDULED void NAMED(inverse_ntt)(element f[ELEMENTS]) {
  uint64_t v[16];
  ROLLED
  for (size_t group = 0; group < STRIDE; group++) {
    load(v, f + 16 * group, 1);
    start_inverse(v, group);
    UNROLLED
    for (int layer = 0; layer < 4; layer++) {
      if (LAST_DISTANCE <= 1 << layer && 1 << layer < STRIDE) inverse_layer(v, 1 << layer, STRIDE, group);
    }
    store(f + 16 * group, v, 1);
  }
  ROLLED
  for (size_t first = 0; first < STRIDE; first++) {
    load(v, f + first, STRIDE);
    UNROLLED
    for (int layer = 0; layer < 3; layer++) inverse_layer(v, 1 << layer, 1, 0);
    UNROLLED
    for (int i = 0; i < 8; i++) {
      const uint64_t sum = inverse_sum(v[i], v[i + 8]);
      v[i + 8] = inverse_difference(v[i], v[i + 8], ntt_scales[1]);
      v[i] = times(sum, ntt_scales[0]);
    }
    store(f + first, v, STRIDE);
  }
}

/* The product takes the place of f. */
SCHEDULED void NAMED(pointwise)(element *restrict f, const element *restrict g) { multiply_transforms(f, g); }

ALWAYS_INLINE void measure(uint8_t *out, const uint8_t *in, void (*transform)(element *)) {
  element f[ELEMENTS];
  memcpy(f, in, sizeof f);
  ISECHECK_MEASURE(transform, f);
  memcpy(out, f, sizeof f);
}

void NAMED(ntt_bytes)(uint8_t *out, const uint8_t *in) { measure(out, in, NAMED(ntt)); }

void NAMED(inverse_ntt_bytes)(uint8_t *out, const uint8_t *in) { measure(out, in, NAMED(inverse_ntt)); }

void NAMED(pointwise_bytes)(uint8_t *out, const uint8_t *in) {
  element f[2 * ELEMENTS];
  memcpy(f, in, sizeof f);
  ISECHECK_MEASURE(NAMED(pointwise), f, f + ELEMENTS);
  memcpy(out, f, sizeof f / 2);
}
