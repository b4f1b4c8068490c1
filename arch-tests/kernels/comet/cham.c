/* CHAM-128/128. With USE_ISE, every rotation goes through HOKSTER's swd. */
#include "../common/words.h"
#include "cipher.h"

#if USE_ISE
#include "../hokster/operations.h"
#define rotated hokster_rotate_left
#else
ALWAYS_INLINE uint32_t rotated(uint32_t word, unsigned by) { return word << by | word >> (32 - by); }
#endif

void comet_cipher(uint32_t block[4], const uint32_t key[4]) {
  uint32_t keys[8];
  for (unsigned i = 0; i < 4; i++) {
    const uint32_t shared = key[i] ^ rotated(key[i], 1);
    keys[i] = shared ^ rotated(key[i], 8);
    keys[4 + (i ^ 1)] = shared ^ rotated(key[i], 11);
  }
  /* After four rounds, each word is back in its place. */
  uint32_t a = block[0], b = block[1], c = block[2], d = block[3];
  for (uint32_t round = 0; round < 80; round += 4) {
    const uint32_t *k = keys + round % 8;
    a = rotated((a ^ round) + (rotated(b, 1) ^ k[0]), 8);
    b = rotated((b ^ (round + 1)) + (rotated(c, 8) ^ k[1]), 1);
    c = rotated((c ^ (round + 2)) + (rotated(d, 1) ^ k[2]), 8);
    d = rotated((d ^ (round + 3)) + (rotated(a, 8) ^ k[3]), 1);
  }
  block[0] = a;
  block[1] = b;
  block[2] = c;
  block[3] = d;
}
