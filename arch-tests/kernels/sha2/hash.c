/* SHA-256 or SHA-512, as BITS says. */
#include <stdint.h>

#if BITS == 256
typedef uint32_t word;
#define COMPRESS       sha256_compress
#define COMPRESS_BYTES sha256_compress_bytes
#else
typedef uint64_t word;
#define COMPRESS       sha512_compress
#define COMPRESS_BYTES sha512_compress_bytes
#endif
#define FRACTION(x) (word)((uint64_t)(x) >> (64 - BITS / 8))

#include "constants.h"
#include "sigma.h"
#include "../common/merkle_damgard.h"

enum { ROUNDS = sizeof CONSTANTS / sizeof *CONSTANTS };

/* The variables do not move: in round t, a is v[-t mod 8]. */
ALWAYS_INLINE void one_round(word v[8], unsigned t, word constant, word scheduled) {
  const word a = v[-t % 8], b = v[(1 - t) % 8], c = v[(2 - t) % 8];
  const word e = v[(4 - t) % 8], f = v[(5 - t) % 8], g = v[(6 - t) % 8];
  const word sum = v[(7 - t) % 8] + sum1(e) + (((f ^ g) & e) ^ g) + constant + scheduled;
  v[(3 - t) % 8] += sum;
  /* This round's a ^ b is the next one's b ^ c. */
  v[(7 - t) % 8] = sum + (sum0(a) + (((a ^ b) & (b ^ c)) ^ b));
}

void COMPRESS(word state[8], const aliased_word block[BLOCK]) {
  word v[8], w[16];
  UNROLLED
  for (int i = 0; i < 8; i++) v[i] = state[i];
  UNROLLED
  for (unsigned t = 0; t < 16; t++) one_round(v, t, CONSTANTS[t], w[t] = big_endian(block, t));
  ROLLED
  for (const word *constant = CONSTANTS + 16; constant != CONSTANTS + ROUNDS; constant += 16) {
    UNROLLED
    for (unsigned t = 0; t < 16; t++) {
      w[t] = sig1(w[(t + 14) % 16]) + w[(t + 9) % 16] + sig0(w[(t + 1) % 16]) + w[t];
      one_round(v, t, constant[t], w[t]);
    }
  }
  UNROLLED
  for (int i = 0; i < 8; i++) state[i] += v[i];
}
