/* The AES of bitsliced.h, in C. */
#include "bitsliced.h"

#include "../common/shuffle.h"
#include "aes128.h"

enum { PLANES = 8 };

#define EACH_PLANE(i) UNROLLED for (int i = 0; i < PLANES; i++)
#define XOR(to, a, b) to = a ^ b;
#define AND(to, a, b) to = a & b;

ALWAYS_INLINE void sub_bytes(uint32_t x[PLANES]) {
  uint32_t X0 = x[0], X1 = x[1], X2 = x[2], X3 = x[3], X4 = x[4], X5 = x[5], X6 = x[6], X7 = x[7];
  uint32_t P1, P4, P5, P6, P7, P8, Q0, Q1, Q3, Q5, Q6, Q7, Q8, G1, G2, V, W;
#include "sbox_gates.h"
  x[0] = X0; x[1] = X1; x[2] = X2; x[3] = X3; x[4] = X4; x[5] = X5; x[6] = X6; x[7] = X7;
}

/* Between planes and columns, either way. Column c of block b is word 2c + b. */
ALWAYS_INLINE void transpose(uint32_t x[PLANES]) {
  EACH_PLANE(i) if (!(i & 1)) swap_bits(&x[i], &x[i | 1], 0x55555555, 1);
  EACH_PLANE(i) if (!(i & 2)) swap_bits(&x[i], &x[i | 2], 0x33333333, 2);
  EACH_PLANE(i) if (!(i & 4)) swap_bits(&x[i], &x[i | 4], 0x0f0f0f0f, 4);
}

ALWAYS_INLINE uint32_t shift_rows(uint32_t x, int times) {
  const uint32_t far[4] = {0, FAR_COLUMNS_1, FAR_COLUMNS_2, FAR_COLUMNS_3};
  swap_bits(&x, &x, far[times % 4], 4);
  swap_bits(&x, &x, times % 2 ? NEAR_COLUMNS : 0, 2);
  return x;
}

/* Puts in each place the byte that is so many rows below it, and columns to its right. */
ALWAYS_INLINE uint32_t neighbour(uint32_t x, int rows, int columns) {
  x = rotate_right(x, 8 * rows);
  const uint32_t wrapping = FIRST_COLUMNS(columns);
  return (x & ~wrapping) >> 2 * columns | (x & wrapping) << (8 - 2 * columns);
}

/* With b the byte below a, and d = a + b, the new byte is 2d + b + the d of two rows below. */
ALWAYS_INLINE void mix_and_add_key(uint32_t x[PLANES], const uint32_t *key, int lag) {
  uint32_t below[PLANES], d[PLANES];
  EACH_PLANE(i) below[i] = neighbour(x[i], 1, lag);
  EACH_PLANE(i) d[i] = x[i] ^ below[i];
  EACH_PLANE(i) {
    const uint32_t doubled = (i ? d[i - 1] : 0) ^ (0x1b >> i & 1 ? d[7] : 0);
    x[i] = doubled ^ below[i] ^ neighbour(d[i], 2, 2 * lag % 4) ^ key[i];
  }
}

void aes128_encrypt(uint32_t out[AES_BATCH_WORDS], const uint32_t in[AES_BATCH_WORDS],
                    const uint32_t round_keys[AES_ROUND_KEY_WORDS]) {
  uint32_t x[PLANES];
  EACH_PLANE(i) x[i] = in[i % 2 * AES_WORDS + i / 2];
  transpose(x);
  EACH_PLANE(i) x[i] ^= round_keys[i];
  for (const uint32_t *key = round_keys;; key += 4 * PLANES) {
    sub_bytes(x);
    mix_and_add_key(x, key + PLANES, 1);
    sub_bytes(x);
    if (key == round_keys + 8 * PLANES) break;
    mix_and_add_key(x, key + 2 * PLANES, 2);
    sub_bytes(x);
    mix_and_add_key(x, key + 3 * PLANES, 3);
    sub_bytes(x);
    mix_and_add_key(x, key + 4 * PLANES, 0);
  }
  EACH_PLANE(i) x[i] = shift_rows(x[i] ^ round_keys[10 * PLANES + i], 10);
  transpose(x);
  EACH_PLANE(i) out[i % 2 * AES_WORDS + i / 2] = x[i];
}

void aes128_expand_key(uint32_t round_keys[AES_ROUND_KEY_WORDS]) {
  uint32_t key[PLANES], substituted[PLANES], rcon = 1;
  EACH_PLANE(i) key[i] = round_keys[i / 2];
  transpose(key);
  EACH_PLANE(i) round_keys[i] = key[i];
  ROLLED
  for (int round = 1; round <= 10; round++) {
    EACH_PLANE(i) substituted[i] = key[i];
    sub_bytes(substituted);
    EACH_PLANE(i) {
      uint32_t x = key[i] ^ (rotate_right(substituted[i], 8 + 6) & FIRST_COLUMNS(1));
      x ^= -(rcon >> i & 1) & 3;
      x ^= x << 2 & ~FIRST_COLUMNS(1);
      x ^= x << 4 & ~FIRST_COLUMNS(2);
      /* x lacks the constant of the S-box, just as the state does. */
      round_keys[PLANES * round + i] = shift_rows(x, 12 - round);
      key[i] = SBOX_CONSTANT >> i & 1 ? ~x : x;
    }
    rcon = rcon == 0x80 ? 0x1b : rcon << 1;
  }
}
