/* Moves its input about with the run-time's functions, and writes it out. */
#include <string.h>

#include "isecheck.h"

static uint8_t copy[1 << 17];

int main(void) {
  const size_t size = isecheck_input_size;
  memset(copy + 1, 0xa5, size + 9);
  memcpy(copy + 4, isecheck_input, size);
  memmove(copy + 7, copy + 4, size);
  memmove(copy + 6, copy + 7, size);
  isecheck_put_bytes(copy + 1, 3);
  isecheck_put_bytes(copy + 6, size);
  return memcmp(copy + 6, isecheck_input, size);
}
