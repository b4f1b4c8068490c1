/* The reference C, which runs on the host: CRC-32 as in Ethernet and zlib, written for clarity.
 *
 * It is the textbook's long division, where the kernels keep their register reversed. */
#include <stddef.h>
#include <stdint.h>

/* The generator polynomial, without its x^32. */
#define GENERATOR UINT32_C(0x04c11db7)

/* Each byte goes in from its lowest bit. */
static uint32_t divide(uint32_t remainder, const uint8_t *message, size_t size) {
  for (size_t i = 0; i < size; i++) {
    for (int bit = 0; bit < 8; bit++) {
      const int overflow = (remainder >> 31) != (message[i] >> bit & 1u);
      remainder <<= 1;
      if (overflow) remainder ^= GENERATOR;
    }
  }
  return remainder;
}

/* As bytes, a remainder starts with its lowest power of x, in the top bit. */
static uint32_t from_bytes(const uint8_t *bytes) {
  uint32_t remainder = 0;
  for (int power = 0; power < 32; power++) {
    remainder |= (uint32_t)(bytes[power / 8] >> (7 - power % 8) & 1) << power;
  }
  return remainder;
}

static void to_bytes(uint8_t *bytes, uint32_t remainder) {
  for (int i = 0; i < 4; i++) bytes[i] = 0;
  for (int power = 0; power < 32; power++) {
    bytes[power / 8] |= (uint8_t)((remainder >> power & 1) << (7 - power % 8));
  }
}

int crypto_hash(unsigned char *out, const unsigned char *in, unsigned long long inlen) {
  to_bytes(out, ~divide(UINT32_MAX, in, (size_t)inlen));
  return 0;
}

/* in: a remainder, then 16 bytes of a message. out: the next remainder. */
void crc32_block_bytes(uint8_t *out, const uint8_t *in) {
  to_bytes(out, divide(from_bytes(in), in + 4, 16));
}
