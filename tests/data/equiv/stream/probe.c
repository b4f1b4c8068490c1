/* Only its trace is of interest. */
#include <stdint.h>

#include "isecheck_measure.h"

void stream(void);

void stream_bytes(uint8_t *out, const uint8_t *in) {
  ISECHECK_MEASURE(stream);
  *out = *in;
}
