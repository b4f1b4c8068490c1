/* The kernel alone, on the bytes that algorithm.toml describes. Only the marked call is timed. */
#include "isecheck_measure.h"
#include "update.h"

void crc32_block_bytes(uint8_t *out, const uint8_t *in) {
  uint32_t crc;
  memcpy(&crc, in, sizeof crc);
  store_big_endian(out, ISECHECK_MEASURE(crc32_update, __builtin_bswap32(crc), in + 4, 16));
}
