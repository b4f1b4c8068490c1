#include <stdint.h>

void reverse_bytes(uint8_t *out, const uint8_t *in) {
  for (int i = 0; i < 4; i++) out[i] = in[3 - i];
}
