#include "grain.h"
#include "isecheck_measure.h"

void grain_preoutput32_bytes(uint8_t *out, const uint8_t *in) {
  generator g;
  load_words(g.lfsr, in, 4);
  load_words(g.nfsr, in + 16, 4);
  const uint32_t output = ISECHECK_MEASURE(grain_clock32, &g);
  store_words(out, g.lfsr, 4);
  store_words(out + 16, g.nfsr, 4);
  store_word(out + 32, output);
}
