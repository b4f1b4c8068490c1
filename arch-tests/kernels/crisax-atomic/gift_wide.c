/* Bit-sliced GIFT-128, with the four SWAPMOVEs of each slice's PermBits in the state file. */
#include "../common/rotate.h"
#include "../gift/gift128.h"
#include "isecheck_ise.h"

#define SWAP_IN_EACH_SLICE(mask, distance)            \
  do {                                                \
    isecheck_crisax_xorshftand(mask, distance, 0, 0); \
    isecheck_crisax_xorshftand(mask, distance, 1, 1); \
    isecheck_crisax_xorshftand(mask, distance, 2, 2); \
    isecheck_crisax_xorshftand(mask, distance, 3, 3); \
  } while (0)

/* The upper half turns right by 2, and the lower by 12. */
ALWAYS_INLINE uint32_t updated(uint32_t word) {
  return (isecheck_crisax_xorrotgift(word, 0x3fff0000, 2, 14) & 0xffff0000) |
         (isecheck_crisax_xorrotgift(word, 0x0000000f, 12, 4) & 0x0000ffff);
}

void gift128_encrypt(uint32_t block[4], const gift128_key *key) {
  uint32_t s0 = block[0], s1 = block[1], s2 = block[2], s3 = block[3], constant = 0;
  uint32_t k0 = key->words[0], k1 = key->words[1], k2 = key->words[2], k3 = key->words[3];
  for (int round = 0; round < 40; round++) {
    s1 = isecheck_crisax_xorand(s1, s0, s2);
    s0 = isecheck_crisax_xorand(s0, s1, s3);
    s2 = isecheck_crisax_xoror(s2, s0, s1);
    s3 = isecheck_crisax_xornot(s3, s2);
    s1 = isecheck_crisax_xornot(s1, s3);
    isecheck_crisax_put(s3, s1, 0);
    isecheck_crisax_put(isecheck_crisax_xorand(s2, s0, s1), s0, 1);

    /* Gathers bit k of every nibble in byte k. PermBits then only has to order the bytes. */
    SWAP_IN_EACH_SLICE(0x0a0a0a0a, 3);
    SWAP_IN_EACH_SLICE(0x00cc00cc, 6);
    SWAP_IN_EACH_SLICE(0x0000f0f0, 12);
    SWAP_IN_EACH_SLICE(0x0000ff00, 8);
    s0 = isecheck_crisax_get(0);
    s1 = isecheck_crisax_get(1);
    s2 = isecheck_crisax_get(2);
    s3 = isecheck_crisax_get(3);

    constant = (constant << 1 & 0x3f) | (~(constant >> 5 ^ constant >> 4) & 1);
    s0 = rotate_left(__builtin_bswap32(s0), 8);
    s1 = isecheck_crisax_xorrot(k3, __builtin_bswap32(s1), 16);
    s2 = isecheck_crisax_xorrot(k1, __builtin_bswap32(s2), 8);
    s3 = isecheck_crisax_xor3(__builtin_bswap32(s3), constant, 0x80000000);
    const uint32_t next = updated(k3);
    k3 = k2, k2 = k1, k1 = k0, k0 = next;
  }
  block[0] = s0, block[1] = s1, block[2] = s2, block[3] = s3;
}
