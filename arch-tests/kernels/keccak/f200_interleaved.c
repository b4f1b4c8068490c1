/* The rounds of Keccak-f[200] on four interleaved states, in C. */
#include "f200.h"
#include "steps.h"

/* Only bits 0, 1, 3 and 7 of a constant can be set. Each becomes a nibble. */
#define SPREAD(c) (((c) & 1) * 0xfu | ((c) & 2) * 0x78u | ((c) & 8) * 0x1e00u | ((c) & 0x80) * 0x1e00000u)

static const uint32_t CONSTANTS[18] = {
    SPREAD(0x01), SPREAD(0x82), SPREAD(0x8a), SPREAD(0x00), SPREAD(0x8b), SPREAD(0x01),
    SPREAD(0x81), SPREAD(0x09), SPREAD(0x8a), SPREAD(0x88), SPREAD(0x09), SPREAD(0x0a),
    SPREAD(0x8b), SPREAD(0x8b), SPREAD(0x89), SPREAD(0x03), SPREAD(0x02), SPREAD(0x80),
};

ALWAYS_INLINE void one_round(uint32_t a[25], uint32_t constant) {
  uint32_t parity[5], mixed[25], row[5];
  UNROLLED
  for (int x = 0; x < 5; x++) parity[x] = a[x] ^ a[5 + x] ^ a[10 + x] ^ a[15 + x] ^ a[20 + x];
  UNROLLED
  for (int i = 0; i < 25; i++) {
    mixed[i] = a[i] ^ (parity[(i + 4) % 5] ^ rotate_left(parity[(i + 1) % 5], 4));
  }
  UNROLLED
  for (int y = 0; y < 5; y++) {
    UNROLLED
    for (int x = 0; x < 5; x++) row[x] = rotate_left(mixed[PI_SOURCE(x, y)], 4 * RHO[y][x]);
    UNROLLED
    for (int x = 0; x < 5; x++) a[5 * y + x] = chi(row, x, y);
  }
  a[0] ^= constant;
}

void keccak_f200_interleaved(uint32_t lanes[F200_BYTES]) {
  uint32_t a[25];
  UNROLLED
  for (int i = 0; i < 25; i++) a[i] = lanes[i];
  complement_lanes(a, 1);
  ROLLED
  for (int round = 0; round < 18; round++) one_round(a, CONSTANTS[round]);
  complement_lanes(a, 1);
  UNROLLED
  for (int i = 0; i < 25; i++) lanes[i] = a[i];
}
