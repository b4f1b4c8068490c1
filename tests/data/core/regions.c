/* Three regions over a secret byte: one that hides it, one that branches on it, one that indexes by it. */
#include "isecheck.h"

static volatile uint8_t table[256];

int main(void) {
  const uint8_t secret = isecheck_input[0];
  for (int pass = 0; pass < 4; pass++) {
    isecheck_begin(10);
    table[0] = secret ^ table[1];
    isecheck_end();
  }
  isecheck_begin(11);
  table[secret] = 1;
  isecheck_end();
  isecheck_begin(12);
  if (secret & 1) __asm__ volatile("nop; nop; nop");
  isecheck_end();
  return 0;
}
