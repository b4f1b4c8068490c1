/* The kernel of "sigma". Its measured part is constant-time, but finds the cache as a secret left it. */
#include <stdint.h>
#include <string.h>

#include "isecheck_ise.h"
#include "isecheck_measure.h"

static volatile uint32_t lines[2][64];

void sigma(uint32_t x[2]) {
  const uint32_t lo = x[0] + lines[1][32], hi = x[1];
  x[0] = isecheck_ascon_sigma_lo(lo, hi, 0);
  x[1] = isecheck_ascon_sigma_hi(lo, hi, 0);
}

void sigma_bytes(uint8_t *out, const uint8_t *in) {
  uint32_t x[2];
  memcpy(x, in, sizeof x);
  x[1] += lines[in[0] & 1][32];
  ISECHECK_MEASURE(sigma, x);
  memcpy(out, x, sizeof x);
}
