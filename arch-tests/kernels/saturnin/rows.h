/* Steps of Saturnin in C, on four words that have one bit each of the same nibbles. */
#ifndef SATURNIN_ROWS_H
#define SATURNIN_ROWS_H

#include "saturnin.h"

typedef struct {
  uint32_t a, b, c, d;
} row;

typedef enum { UNSHIFTED, IN_SLICES, IN_SHEETS } shift_kind;

ALWAYS_INLINE row load_row(const uint32_t *words) {
  return (row){words[0], words[1], words[2], words[3]};
}

ALWAYS_INLINE void store_row(uint32_t *words, row r) {
  words[0] = r.a; words[1] = r.b; words[2] = r.c; words[3] = r.d;
}

ALWAYS_INLINE row add(row x, row y) { return (row){x.a ^ y.a, x.b ^ y.b, x.c ^ y.c, x.d ^ y.d}; }

ALWAYS_INLINE row s_box(row r, bool odd_row) {
  r.a ^= r.b & r.c;
  r.b ^= r.a | r.d;
  r.d ^= r.b | r.c;
  r.c ^= r.b & r.d;
  r.b ^= r.a | r.c;
  r.a ^= r.b | r.d;
  return odd_row ? (row){r.d, r.b, r.a, r.c} : (row){r.b, r.c, r.d, r.a};
}

ALWAYS_INLINE row alpha(row r) { return (row){r.b, r.c, r.d, r.a ^ r.b}; }

/* Rotates each group of `width` bits left. The mask has the bits that wrap round. */
ALWAYS_INLINE uint32_t rotate_groups(uint32_t x, uint32_t mask, unsigned width, unsigned amount) {
  return (x & mask) >> (width - amount) | (x & ~mask) << amount;
}

ALWAYS_INLINE row rotate_row(row r, uint32_t mask, unsigned width, unsigned amount) {
  return (row){rotate_groups(r.a, mask, width, amount), rotate_groups(r.b, mask, width, amount),
               rotate_groups(r.c, mask, width, amount), rotate_groups(r.d, mask, width, amount)};
}

ALWAYS_INLINE row shift(row r, shift_kind kind, unsigned places) {
  if (kind == UNSHIFTED) return r;
  if (kind == IN_SLICES) return rotate_row(r, (0xf0u >> places & 0xf) * 0x11111111, 4, places);
  return rotate_row(r, (0xffff0000 >> 4 * places & 0xffff) * 0x10001, 16, 4 * places);
}

ALWAYS_INLINE row turn_key(row key) { return rotate_row(key, KEY_MASK, 16, 11); }

#endif
