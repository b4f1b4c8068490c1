/* The kernel on bytes, for fuzz and bench. With FOUR_BLOCKS, a call takes as long for one state as
 * for four. */
#include "../common/blocks.h"
#include "f200.h"
#include "isecheck_measure.h"

void keccak_f200_bytes(uint8_t *out, const uint8_t *in) {
  uint32_t states[4 * F200_WORDS] = {0};
  copy_bytes((uint8_t *)states, in, F200_BYTES);
#ifdef FOUR_BLOCKS
  ISECHECK_MEASURE(keccak_f200_times4, states);
#else
  ISECHECK_MEASURE(keccak_f200, (uint8_t *)states);
#endif
  copy_bytes(out, (const uint8_t *)states, F200_BYTES);
}
