/* SPARKLE-384 in C. Only the step is unrolled, which keeps the code small. */
#include "../common/rotate.h"
#include "state.h"

static const uint32_t CONSTANTS[8] = {0xb7e15162, 0xbf715880, 0x38b4da56, 0x324e7738,
                                      0xbb1185eb, 0x4f7c7b57, 0xcfbfa1c8, 0xc2b3293d};

typedef struct {
  uint32_t x, y;
} branch;

ALWAYS_INLINE branch alzette_round(branch b, uint32_t constant, int y_rotation, int x_rotation) {
  const uint32_t x = b.x + rotate_right(b.y, y_rotation);
  return (branch){x ^ constant, b.y ^ rotate_right(x, x_rotation)};
}

ALWAYS_INLINE branch alzette(branch b, uint32_t constant) {
  b = alzette_round(b, constant, 31, 24);
  b = alzette_round(b, constant, 17, 17);
  b = alzette_round(b, constant, 0, 31);
  return alzette_round(b, constant, 24, 16);
}

ALWAYS_INLINE uint32_t ell(uint32_t x) { return rotate_right(x ^ x << 16, 16); }

void sparkle384(uint32_t s[STATE_WORDS], uint32_t steps) {
  branch b[6], boxed[6];
  UNROLLED
  for (int i = 0; i < 6; i++) b[i] = (branch){s[2 * i], s[2 * i + 1]};

  ROLLED
  for (uint32_t step = 0; step != steps; step++) {
    b[0].y ^= CONSTANTS[step % 8];
    b[1].y ^= step;
    UNROLLED
    for (int i = 0; i < 6; i++) boxed[i] = alzette(b[i], CONSTANTS[i]);

    const uint32_t to_x = ell(boxed[0].y ^ boxed[1].y ^ boxed[2].y);
    const uint32_t to_y = ell(boxed[0].x ^ boxed[1].x ^ boxed[2].x);
    UNROLLED
    for (int i = 0; i < 3; i++) {
      const branch left = boxed[i], right = boxed[3 + i];
      b[(i + 2) % 3] = (branch){right.x ^ left.x ^ to_x, right.y ^ left.y ^ to_y};
      b[3 + i] = left;
    }
  }

  UNROLLED
  for (int i = 0; i < 6; i++) {
    s[2 * i] = b[i].x;
    s[2 * i + 1] = b[i].y;
  }
}

void sparkle384_11(uint32_t s[STATE_WORDS]) { permute_big(s); }
