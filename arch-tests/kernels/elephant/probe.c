#include "../common/words.h"
#include "isecheck_measure.h"
#include "spongent.h"

void spongent160_bytes(uint8_t *out, const uint8_t *in) {
  uint32_t state[SPONGENT_WORDS];
  load_words(state, in, SPONGENT_WORDS);
  ISECHECK_MEASURE(spongent160, state);
  store_words(out, state, SPONGENT_WORDS);
}
