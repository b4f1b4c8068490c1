/* The kernel on bytes, for fuzz and bench. */
#include "isecheck_measure.h"
#include "state.h"

void ascon_p6_bytes(uint8_t *out, const uint8_t *in) {
  ascon_state s;
  for (int i = 0; i < 5; i++) {
    s.x[i] = lane_from_halves(load_word(in + 8 * i), load_word(in + 8 * i + 4));
  }
  ISECHECK_MEASURE(ascon_p6, &s);
  for (int i = 0; i < 5; i++) {
    const uint64_t value = lane_value(s.x[i]);
    store_word(out + 8 * i, (uint32_t)value);
    store_word(out + 8 * i + 4, (uint32_t)(value >> 32));
  }
}
