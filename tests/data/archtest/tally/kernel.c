/* Reverses four bytes through the unit, and takes the result both from rd and from memory. */
#include <stdint.h>
#include <string.h>

#include "isecheck_ise.h"
#include "isecheck_measure.h"

void reverse(uint32_t *word, const uint8_t *in) {
  uint32_t last = 0;
  for (int i = 0; i < 4; i++) last = isecheck_tally_byte(in[i]);
  isecheck_tally_point((uint32_t)(uintptr_t)word);
  isecheck_tally_put(0);
  *word &= last;
#ifdef UNFINISHED
  if (last == UINT32_MAX) isecheck_tally_byte(0);
#endif
}

void reverse_bytes(uint8_t *out, const uint8_t *in) {
  uint32_t word;
  ISECHECK_MEASURE(reverse, &word, in);
  memcpy(out, &word, sizeof word);
}
