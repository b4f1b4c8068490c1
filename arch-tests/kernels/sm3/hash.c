/* SM3, unrolled. */
#include <stdint.h>

typedef uint32_t word;
#define COMPRESS       sm3_compress
#define COMPRESS_BYTES sm3_compress_bytes

static const word INITIAL[8] = {
  0x7380166f, 0x4914b2b9, 0x172442d7, 0xda8a0600,
  0xa96f30bc, 0x163138aa, 0xe38dee4d, 0xb0fb0e4e,
};

#include "../common/merkle_damgard.h"

#ifdef USE_ISE
#include "isecheck_ise.h"

ALWAYS_INLINE word p0(word x) { return (word)isecheck_sm3p0((int32_t)x); }
ALWAYS_INLINE word p1(word x) { return (word)isecheck_sm3p1((int32_t)x); }
#else
ALWAYS_INLINE word p0(word x) { return x ^ rotate_left(x, 9) ^ rotate_left(x, 17); }
ALWAYS_INLINE word p1(word x) { return x ^ rotate_left(x, 15) ^ rotate_left(x, 23); }
#endif

/* Word j of the expanded message, from the sixteen before it. */
ALWAYS_INLINE word expanded(const word w[16], unsigned j) {
  const word mixed = p1(w[j % 16] ^ w[(j - 9) % 16] ^ rotate_left(w[(j - 3) % 16], 15));
  return mixed ^ rotate_left(w[(j - 13) % 16], 7) ^ w[(j - 6) % 16];
}

/* The variables do not move: in round j, A is left[-j mod 4] and E is right[-j mod 4]. */
ALWAYS_INLINE void one_round(word left[4], word right[4], unsigned j, word now, word ahead) {
  const word a = left[-j % 4], b = left[(1 - j) % 4], c = left[(2 - j) % 4];
  const word e = right[-j % 4], f = right[(1 - j) % 4], g = right[(2 - j) % 4];
  const word turned = rotate_left(a, 12);
  const word shared = rotate_left(turned + e + rotate_left(j < 16 ? 0x79cc4519 : 0x7a879d8a, j), 7);
  const word majority = (a & b) | ((a | b) & c), choice = ((f ^ g) & e) ^ g;
  left[(3 - j) % 4] += (j < 16 ? a ^ b ^ c : majority) + (shared ^ turned) + (now ^ ahead);
  right[(3 - j) % 4] = p0((j < 16 ? e ^ f ^ g : choice) + right[(3 - j) % 4] + shared + now);
  left[(1 - j) % 4] = rotate_left(b, 9);
  right[(1 - j) % 4] = rotate_left(f, 19);
}

void COMPRESS(word state[8], const aliased_word block[BLOCK]) {
  word v[8], w[16];
  UNROLLED
  for (int i = 0; i < 8; i++) v[i] = state[i];
  UNROLLED
  for (int i = 0; i < 16; i++) w[i] = big_endian(block, i);
  UNROLLED
  for (unsigned j = 0; j < 64; j++) {
    if (j + 4 >= 16) w[(j + 4) % 16] = expanded(w, j + 4);
    one_round(v, v + 4, j, w[j % 16], w[(j + 4) % 16]);
  }
  UNROLLED
  for (int i = 0; i < 8; i++) state[i] ^= v[i];
}
