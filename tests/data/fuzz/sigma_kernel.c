/* That algorithm on the core, through the C intrinsics. */
#include <stdint.h>
#include <string.h>

#include "isecheck_ise.h"
#include "isecheck_measure.h"

#ifndef LANE
#define LANE 0
#endif

void sigma(uint32_t x[2]) {
  const uint32_t lo = x[0], hi = x[1];
#ifdef WITHOUT_ISE
  x[0] = lo ^ (lo >> 19 | hi << 13) ^ (lo >> 28 | hi << 4);
  x[1] = hi ^ (hi >> 19 | lo << 13) ^ (hi >> 28 | lo << 4);
#else
  x[0] = isecheck_ascon_sigma_lo(lo, hi, LANE);
  x[1] = isecheck_ascon_sigma_hi(lo, hi, LANE);
#endif
}

void sigma_bytes(uint8_t *out, const uint8_t *in) {
  uint32_t x[2];
  memcpy(x, in, sizeof x);
#ifdef UNMEASURED
  sigma(x);
#else
  ISECHECK_MEASURE(sigma, x);
#endif
  memcpy(out, x, sizeof x);
}
