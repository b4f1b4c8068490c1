/* PHOTON-Beetle-Hash[32]: 16 bytes start the state, and the rest enter a row at a time. */
#include "crypto_api.h"
#include "state.h"

int crypto_hash(unsigned char *out, const unsigned char *in, unsigned long long inlen) {
  const size_t size = (size_t)inlen;
  const rows zero = {{0}};
  photon_state state;
  set_state(&state, size > 0 ? read_rows(in, size) : zero, zero);

  for (size_t at = HALF_BYTES; at < size; at += 4) {
    photon256(&state);
    uint32_t row;
    read_block(&row, 1, in + at, size - at, PADDING);
    add_to_first_row(&state, row);
  }
  const bool second_domain = size == HALF_BYTES || (size > HALF_BYTES && size % 4 != 0);
  add_domain(&state, second_domain ? 2 : 1);

  for (int half = 0; half < 2; half++) {
    photon256(&state);
    write_rows(out + HALF_BYTES * half, get_half(&state, 0));
  }
  return 0;
}
