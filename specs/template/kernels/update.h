/* The kernel of CRC-32, which update_base.c and update_ise.c each define. */
#ifndef UPDATE_H
#define UPDATE_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define CRC32_TAPS 0xedb88320u

uint32_t crc32_update(uint32_t crc, const uint8_t *bytes, size_t size);

/* Buffers have any alignment, and Rocket traps on a misaligned word. */
static inline void store_big_endian(uint8_t *bytes, uint32_t word) {
  word = __builtin_bswap32(word);
  memcpy(bytes, &word, sizeof word);
}

#endif
