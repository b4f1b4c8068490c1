#include "isecheck_measure.h"
#include "state.h"

void photon256_bytes(uint8_t *out, const uint8_t *in) {
  photon_state state;
  set_state(&state, read_rows(in, HALF_BYTES), read_rows(in + HALF_BYTES, HALF_BYTES));
  ISECHECK_MEASURE(photon256, &state);
  write_rows(out, get_half(&state, 0));
  write_rows(out + HALF_BYTES, get_half(&state, 1));
}
