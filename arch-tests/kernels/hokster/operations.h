/* HOKSTER's multi-call operations on whole words. A call reads only the low byte of each source. */
#ifndef KERNELS_HOKSTER_OPERATIONS_H
#define KERNELS_HOKSTER_OPERATIONS_H

#include "../common/words.h"
#include "isecheck_ise.h"

/* Rocket waits for an answer only when it is used, so each operation makes all its calls first. */
ALWAYS_INLINE uint32_t joined(uint32_t b3, uint32_t b2, uint32_t b1, uint32_t b0) {
  return b3 << 24 | b2 << 16 | b1 << 8 | b0;
}

ALWAYS_INLINE uint32_t hokster_rotate_left(uint32_t word, unsigned by) {
  isecheck_swd(word, word >> 8);
  isecheck_swd(word >> 16, word >> 24);
  const uint32_t y3 = isecheck_swd(by, 0), y2 = isecheck_swd(0, 0);
  const uint32_t y1 = isecheck_swd(0, 0), y0 = isecheck_swd(0, 0);
  return joined(y3, y2, y1, y0);
}

ALWAYS_INLINE uint32_t hokster_mix_column(uint32_t s0, uint32_t s1, uint32_t s2, uint32_t s3) {
  isecheck_amc(s0, s1);
  const uint32_t t3 = isecheck_amc(s2, s3), t2 = isecheck_amc(0, 0);
  const uint32_t t1 = isecheck_amc(0, 0), t0 = isecheck_amc(0, 0);
  return joined(t3, t2, t1, t0);
}

/* SubCells and PermBits on GIFT's classical state, low word first. */
ALWAYS_INLINE void hokster_gift_round(uint32_t x[4]) {
  uint32_t top = 0;
  for (int i = 0; i < 4; i++) {
    isecheck_gsp(x[i], x[i] >> 8);
    top = isecheck_gsp(x[i] >> 16, x[i] >> 24);
  }
  for (int i = 3; i >= 0; i--) {
    const uint32_t y3 = i == 3 ? top : isecheck_gsp(0, 0), y2 = isecheck_gsp(0, 0);
    const uint32_t y1 = isecheck_gsp(0, 0), y0 = isecheck_gsp(0, 0);
    x[i] = joined(y3, y2, y1, y0);
  }
}

#endif
