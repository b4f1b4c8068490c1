/* The kernel on bytes, for fuzz and bench. Interleaving is not part of the measured call. */
#include "../common/shuffle.h"
#include "f1600.h"
#include "isecheck_measure.h"

void keccak_f1600_bytes(uint8_t *out, const uint8_t *in) {
  uint32_t s[F1600_WORDS];
  load_words(s, in, F1600_WORDS);
  for (int i = 0; i < F1600_WORDS; i++) s[i] = unzip(s[i]);
  for (int i = 0; i < F1600_WORDS; i += 2) swap_bits(&s[i], &s[i + 1], 0xffff, 16);
  ISECHECK_MEASURE(keccak_f1600, s);
  for (int i = 0; i < F1600_WORDS; i += 2) swap_bits(&s[i], &s[i + 1], 0xffff, 16);
  for (int i = 0; i < F1600_WORDS; i++) s[i] = zip(s[i]);
  store_words(out, s, F1600_WORDS);
}
