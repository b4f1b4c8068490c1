/* The kernel on bytes, for fuzz and bench. */
#include "isecheck_measure.h"
#include "state.h"

void gimli_bytes(uint8_t *out, const uint8_t *in) {
  uint32_t s[STATE_WORDS];
  load_words(s, in, STATE_WORDS);
  ISECHECK_MEASURE(gimli, s);
  store_words(out, s, STATE_WORDS);
}
