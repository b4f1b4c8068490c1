/* Saturnin in C, in the form of saturnin.h. */
#include "../common/rotate.h"
#include "rows.h"

ALWAYS_INLINE row swap_halves(row r) {
  return (row){rotate_left(r.a, 16), rotate_left(r.b, 16), rotate_left(r.c, 16), rotate_left(r.d, 16)};
}

ALWAYS_INLINE void one_round(row *x, row *y, shift_kind kind) {
  *y = s_box(*y, true);
  *x = add(s_box(*x, false), shift(*y, kind, 1));
  *y = add(alpha(*y), shift(swap_halves(*x), kind, 1));
  *x = add(alpha(alpha(*x)), shift(*y, kind, 1));
  *y = add(*y, shift(swap_halves(*x), kind, 1));
}

void saturnin_encrypt(uint32_t out[WORDS], const uint32_t block[WORDS], const uint32_t key[WORDS],
                      const uint32_t *constants, size_t super_rounds) {
  const row turned_x = turn_key(load_row(key)), turned_y = turn_key(load_row(key + 4));
  row x = add(load_row(block), load_row(key)), y = add(load_row(block + 4), load_row(key + 4));
  ROLLED
  for (const uint32_t *end = constants + super_rounds; constants != end; constants += 2) {
    one_round(&x, &y, UNSHIFTED);
    one_round(&x, &y, IN_SLICES);
    x = add(x, turned_x);
    y = add(y, turned_y);
    x.a ^= constants[0];

    one_round(&x, &y, UNSHIFTED);
    one_round(&x, &y, IN_SHEETS);
    x = add(x, load_row(key));
    y = add(y, load_row(key + 4));
    x.a ^= constants[1];
  }
  store_row(out, x);
  store_row(out + 4, y);
}
