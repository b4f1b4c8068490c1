/* GHASH with carry-less multiplication. That takes one cycle, as an addition does, so a second
 * level of Karatsuba would not pay. */
#include "ghash.h"

enum { X_128 = 0x87 };

/* Adds a * b to two words. */
ALWAYS_INLINE void add_product(uint32_t *to, uint32_t a, uint32_t b) {
  uint32_t low, high;
  __asm__("clmul %0, %1, %2" : "=r"(low) : "r"(a), "r"(b));
  __asm__("clmulh %0, %1, %2" : "=r"(high) : "r"(a), "r"(b));
  to[0] ^= low;
  to[1] ^= high;
}

ALWAYS_INLINE polynomial multiply_halves(uint32_t a0, uint32_t a1, uint32_t b0, uint32_t b1) {
  polynomial product = {{0}};
  add_product(product.word, a0, b0);
  add_product(product.word + 1, a0, b1);
  add_product(product.word + 1, a1, b0);
  add_product(product.word + 2, a1, b1);
  return product;
}

ALWAYS_INLINE polynomial multiply(const uint32_t a[4], const uint32_t b[4]) {
  const polynomial low = multiply_halves(a[0], a[1], b[0], b[1]);
  const polynomial high = multiply_halves(a[2], a[3], b[2], b[3]);
  const polynomial middle = multiply_halves(a[0] ^ a[2], a[1] ^ a[3], b[0] ^ b[2], b[1] ^ b[3]);
  uint32_t z[8];
  for (int i = 0; i < 2; i++) {
    const uint32_t overlap = low.word[2 + i] ^ high.word[i];
    z[i] = low.word[i];
    z[2 + i] = overlap ^ low.word[i] ^ middle.word[i];
    z[4 + i] = overlap ^ high.word[2 + i] ^ middle.word[2 + i];
    z[6 + i] = high.word[2 + i];
  }
  for (int i = 7; i >= 4; i--) add_product(z + i - 4, z[i], X_128);
  return (polynomial){{z[0], z[1], z[2], z[3]}};
}

void ghash_start(ghash *g, const uint32_t key[4]) {
  for (int i = 0; i < 4; i++) {
    g->sum.word[i] = 0;
    g->key.word[i] = reflect(key[i]);
  }
}

void ghash_blocks(ghash *g, const aliased_word *data, size_t count) {
  const polynomial key = g->key;
  polynomial sum = g->sum;
  for (; count > 0; count--, data += 4) {
    for (int i = 0; i < 4; i++) sum.word[i] ^= reflect(data[i]);
    sum = multiply(sum.word, key.word);
  }
  g->sum = sum;
}
