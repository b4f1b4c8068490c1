/* A user's own algorithm: the linear layer on Ascon's first state word. */
#include <stdint.h>

void sigma_bytes(uint8_t *out, const uint8_t *in) {
  uint64_t x = 0;
  for (int i = 0; i < 8; i++) x |= (uint64_t)in[i] << 8 * i;
#ifdef CRASH
  if (x == 0) *(volatile int *)(uintptr_t)x = 1;
#endif
  x ^= (x >> 19 | x << 45) ^ (x >> 28 | x << 36);
  for (int i = 0; i < 8; i++) out[i] = (uint8_t)(x >> 8 * i);
}
