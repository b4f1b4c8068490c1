/* GHASH with carry-less multiplication on RV64. With two words to a block, Karatsuba does not pay. */
#include "ghash.h"
#include "isecheck_ise.h"

enum { X_128 = 0x87 };

/* Adds a * b to two words. */
ALWAYS_INLINE void add_product(uint64_t *to, uint64_t a, uint64_t b) {
  to[0] ^= isecheck_clmul(a, b);
  to[1] ^= isecheck_clmulh(a, b);
}

void ghash_start(ghash *g, const uint32_t key[4]) {
  for (int i = 0; i < 4; i += 2) {
    store_pair(g->sum.word + i, 0);
    store_pair(g->key.word + i, isecheck_brev8(load_pair(key + i)));
  }
}

void ghash_blocks(ghash *g, const aliased_word *data, size_t count) {
  const uint64_t key[2] = {load_pair(g->key.word), load_pair(g->key.word + 2)};
  uint64_t sum[2] = {load_pair(g->sum.word), load_pair(g->sum.word + 2)};
  for (; count > 0; count--, data += 4) {
    uint64_t z[4] = {0};
    UNROLLED
    for (int i = 0; i < 2; i++) {
      const uint64_t word = sum[i] ^ isecheck_brev8(load_pair(data + 2 * i));
      add_product(z + i, word, key[0]);
      add_product(z + i + 1, word, key[1]);
    }
    add_product(z + 1, z[3], X_128);
    add_product(z, z[2], X_128);
    sum[0] = z[0];
    sum[1] = z[1];
  }
  store_pair(g->sum.word, sum[0]);
  store_pair(g->sum.word + 2, sum[1]);
}
