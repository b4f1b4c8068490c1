/* Saturnin, bitsliced within one block (bs32). Of its sixteen 16-bit registers, word i has register
 * i in its low half and register 8 + i in its high half. So the first four words, X, have rows 0 and
 * 2 of the cube, and the other four, Y, have rows 1 and 3.
 *
 * An odd round shifts row y by y places, applies the MDS matrix, and shifts back. The matrix only ever
 * adds a row to the one before it, so nothing needs shifting but each addend, and that by one place. */
#ifndef SATURNIN_H
#define SATURNIN_H

/* A place is a bit of a nibble in a slice, and a nibble of a register in a sheet. The masks have the
 * bits that wrap round. */
#define SLICE_MASK 0x88888888
#define SHEET_MASK 0xf000f000
/* Every second round key has each register rotated left by 11. */
#define KEY_MASK   0xffe0ffe0

#define AEAD_SUPER_ROUNDS 10
#define HASH_SUPER_ROUNDS 16

#ifndef __ASSEMBLER__

#include "../common/blocks.h"

enum { WORDS = 8, BLOCK = 4 * WORDS, NONCE_BYTES = 16, PADDING = 0x80 };
enum { KEYSTREAM_DOMAIN = 1, AD_DOMAIN = 2, CIPHERTEXT_DOMAIN = 4 };

/* RC0 and RC1 of each super-round, as the halves of a word: for domains 1 to 5, and for 7 and 8. */
extern const uint32_t saturnin_aead_constants[5 * AEAD_SUPER_ROUNDS];
extern const uint32_t saturnin_hash_constants[2 * HASH_SUPER_ROUNDS];
#define AEAD_CONSTANTS(domain) (saturnin_aead_constants + AEAD_SUPER_ROUNDS * ((domain) - 1))

/* `super_rounds` is even. `out` may be `block` or `key`. */
void saturnin_encrypt(uint32_t out[WORDS], const uint32_t block[WORDS], const uint32_t key[WORDS],
                      const uint32_t *constants, size_t super_rounds);

/* These two convert from and to the little-endian words of a block. */
ALWAYS_INLINE void slice(uint32_t *sliced, const uint32_t *words) {
  UNROLLED
  for (int i = 0; i < 4; i++) {
    const uint32_t low = words[i], high = words[4 + i];
    sliced[2 * i] = (low & 0xffff) | high << 16;
    sliced[2 * i + 1] = low >> 16 | (high & 0xffff0000);
  }
}

ALWAYS_INLINE void unslice(uint32_t *words, const uint32_t *sliced) {
  UNROLLED
  for (int i = 0; i < 4; i++) {
    const uint32_t even = sliced[2 * i], odd = sliced[2 * i + 1];
    words[i] = (even & 0xffff) | odd << 16;
    words[4 + i] = even >> 16 | (odd & 0xffff0000);
  }
}

ALWAYS_INLINE void read_sliced(uint32_t sliced[WORDS], const uint8_t *data, size_t size) {
  uint32_t words[WORDS];
  read_block(words, WORDS, data, size, PADDING);
  slice(sliced, words);
}

#endif
#endif
