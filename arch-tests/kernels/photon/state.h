/* The state of PHOTON-256, and access to its rows. The base kernel keeps a row in each word and the
 * ISE kernel a column. Half 0 is rows 0 to 3, which are the rate; half 1 is rows 4 to 7. */
#ifndef KERNELS_PHOTON_STATE_H
#define KERNELS_PHOTON_STATE_H

#include "../common/blocks.h"

enum { HALF_ROWS = 4, HALF_BYTES = 4 * HALF_ROWS, PADDING = 0x01 };

typedef union {
  uint32_t word[8];
  uint16_t column_half[8][2];
} photon_state;

typedef struct {
  uint32_t row[HALF_ROWS];
} rows;

void photon256(photon_state *state);

#ifdef USE_ISE

ALWAYS_INLINE void swap_bits(uint32_t *upper, uint32_t *lower, uint32_t mask, int distance) {
  const uint32_t difference = (*upper >> distance ^ *lower) & mask;
  *lower ^= difference;
  *upper ^= difference << distance;
}

/* Transposes two 4 x 4 squares of cells: word j gets half of column j, then of column j + 4. */
ALWAYS_INLINE rows transpose(rows x) {
  swap_bits(&x.row[0], &x.row[1], 0x0f0f0f0f, 4);
  swap_bits(&x.row[2], &x.row[3], 0x0f0f0f0f, 4);
  swap_bits(&x.row[0], &x.row[2], 0x00ff00ff, 8);
  swap_bits(&x.row[1], &x.row[3], 0x00ff00ff, 8);
  return x;
}

ALWAYS_INLINE rows get_half(const photon_state *state, int half) {
  rows x;
  for (int j = 0; j < 4; j++) {
    x.row[j] = state->column_half[j][half] | (uint32_t)state->column_half[j + 4][half] << 16;
  }
  return transpose(x);
}

ALWAYS_INLINE void add_to_half(photon_state *state, int half, rows x) {
  x = transpose(x);
  for (int j = 0; j < 4; j++) {
    state->word[j] ^= (x.row[j] & 0xffff) << 16 * half;
    state->word[j + 4] ^= x.row[j] >> 16 << 16 * half;
  }
}

ALWAYS_INLINE void add_to_first_row(photon_state *state, uint32_t row) {
  for (int j = 0; j < 8; j++) state->word[j] ^= row >> 4 * j & 0xf;
}

#else

ALWAYS_INLINE rows get_half(const photon_state *state, int half) {
  rows x;
  for (int i = 0; i < HALF_ROWS; i++) x.row[i] = state->word[HALF_ROWS * half + i];
  return x;
}

ALWAYS_INLINE void add_to_half(photon_state *state, int half, rows x) {
  for (int i = 0; i < HALF_ROWS; i++) state->word[HALF_ROWS * half + i] ^= x.row[i];
}

ALWAYS_INLINE void add_to_first_row(photon_state *state, uint32_t row) { state->word[0] ^= row; }

#endif

ALWAYS_INLINE void set_state(photon_state *state, rows first, rows second) {
  for (int i = 0; i < 8; i++) state->word[i] = 0;
  add_to_half(state, 0, first);
  add_to_half(state, 1, second);
}

/* The last cell is on the diagonal, so it is in the same place in both layouts. */
ALWAYS_INLINE void add_domain(photon_state *state, uint32_t domain) {
  state->word[7] ^= domain << 29;
}

/* Pads if fewer than HALF_BYTES are left. */
ALWAYS_INLINE rows read_rows(const uint8_t *in, size_t size) {
  rows x;
  read_block(x.row, HALF_ROWS, in, size, PADDING);
  return x;
}

ALWAYS_INLINE void write_rows(uint8_t *out, rows x) {
  write_block(out, HALF_BYTES, x.row, HALF_ROWS);
}

#endif
