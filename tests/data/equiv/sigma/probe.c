/* The kernel of sigma.S on bytes. */
#include <stdint.h>
#include <string.h>

#include "isecheck_measure.h"

void sigma(uint32_t x[2]);

void sigma_bytes(uint8_t *out, const uint8_t *in) {
  uint32_t x[2];
  memcpy(x, in, sizeof x);
  ISECHECK_MEASURE(sigma, x);
  memcpy(out, x, sizeof x);
}
