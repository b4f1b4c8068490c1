/* The kernels of sigma.S on bytes. */
#include <stdint.h>
#include <string.h>

#include "isecheck_measure.h"

#define PROBE(name)                                    \
  void name(uint32_t x[2]);                            \
  void name##_bytes(uint8_t *out, const uint8_t *in) { \
    uint32_t x[2];                                     \
    memcpy(x, in, sizeof x);                           \
    ISECHECK_MEASURE(name, x);                         \
    memcpy(out, x, sizeof x);                          \
  }

#include "probes.h"
