/* The whole algorithm, behind the entry point that known answers and fuzzing call. */
#include "crypto_api.h"
#include "update.h"

int crypto_hash(unsigned char *out, const unsigned char *in, unsigned long long inlen) {
  store_big_endian(out, ~crc32_update(0xffffffffu, in, (size_t)inlen));
  return 0;
}
