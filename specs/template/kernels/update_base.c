/* The kernel without the ISE. A branch on the data would fail the constant-time check. */
#include "update.h"

uint32_t crc32_update(uint32_t crc, const uint8_t *bytes, size_t size) {
  while (size--) {
    crc ^= *bytes++;
    for (int bit = 0; bit < 8; bit++) {
      uint32_t mask = -(crc & 1);
      /* Keeps the compiler from turning the mask into such a branch. */
      __asm__("" : "+r"(mask));
      crc = crc >> 1 ^ (mask & CRC32_TAPS);
    }
  }
  return crc;
}
