/* The kernel on bytes, for fuzz and bench. */
#include "isecheck_measure.h"
#include "state.h"

void xoodoo12_bytes(uint8_t *out, const uint8_t *in) {
  masked_state state = {0};
  uint32_t result[STATE_WORDS];
  load_words(state.share[0], in, STATE_WORDS);
  seed_generator(&state, state.share[0], STATE_WORDS);
  ISECHECK_MEASURE(masked_xoodoo12, &state);
  unmask(result, &state, STATE_WORDS);
  store_words(out, result, STATE_WORDS);
}
