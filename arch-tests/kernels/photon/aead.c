/* PHOTON-Beetle-AEAD[128]. The state keeps the kernel's layout, and only the rate is converted. */
enum { TAG_WORDS = 4 };

#include "../common/aead_api.h"
#include "state.h"

enum { RATE = HALF_BYTES };

/* Loads the nonce and the key, and absorbs the associated data. */
static void initialise(photon_state *state, const uint8_t *key, const uint8_t *nonce,
                       const uint8_t *ad, size_t ad_size, bool has_text) {
  set_state(state, read_rows(nonce, HALF_BYTES), read_rows(key, HALF_BYTES));
  if (ad_size == 0) {
    add_domain(state, !has_text);
    return;
  }
  for (size_t at = 0; at < ad_size; at += RATE) {
    photon256(state);
    add_to_half(state, 0, read_rows(ad + at, ad_size - at));
  }
  add_domain(state, (has_text ? 1 : 3) + (ad_size % RATE != 0));
}

/* The rate's second 64 bits, then its first 64 rotated right by one. */
ALWAYS_INLINE rows shuffle(rows rate) {
  const uint32_t *r = rate.row;
  return (rows){{r[2], r[3], r[0] >> 1 | r[1] << 31, r[1] >> 1 | r[0] << 31}};
}

ALWAYS_INLINE void run_aead(direction way, uint32_t tag[TAG_WORDS], uint8_t *out, const uint8_t *in,
                            size_t size, const uint8_t *ad, size_t ad_size, const uint8_t *nonce,
                            const uint8_t *key) {
  photon_state state;
  initialise(&state, key, nonce, ad, ad_size, size > 0);
  for (size_t at = 0; at < size; at += RATE) {
    photon256(&state);
    const rows keystream = shuffle(get_half(&state, 0));
    rows plain;
    crypt_block(way, plain.row, keystream.row, HALF_ROWS, out + at, in + at, size - at, PADDING);
    add_to_half(&state, 0, plain);
  }
  if (size > 0) add_domain(&state, (ad_size > 0 ? 1 : 5) + (size % RATE != 0));
  photon256(&state);
  const rows rate = get_half(&state, 0);
  copy_words(tag, rate.row, TAG_WORDS);
}
