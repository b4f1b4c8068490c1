#include "../common/words.h"
#include "isecheck_measure.h"

void tinyjambu_p1024(uint32_t state[4], const uint32_t key[4]);

void tinyjambu_p1024_bytes(uint8_t *out, const uint8_t *in) {
  uint32_t state[4], key[4];
  load_words(state, in, 4);
  load_words(key, in + 16, 4);
  ISECHECK_MEASURE(tinyjambu_p1024, state, key);
  store_words(out, state, 4);
}
