/* Ascon-128 v1.2 if ASCON_V12 is defined, and otherwise Ascon-AEAD128 of SP 800-232. */
#ifdef ASCON_V12
enum { RATE_LANES = 1, BLOCK_ROUNDS = 6 };
#define IV 0x80400c0600000000
#else
enum { RATE_LANES = 2, BLOCK_ROUNDS = 8 };
#define IV 0x00001000808c0001
#endif
enum { TAG_WORDS = 4 };

#include "../common/aead_api.h"
#include "sponge.h"

ALWAYS_INLINE void xor_key(lane *to, const lane key[2]) {
  xor_lane(&to[0], key[0]);
  xor_lane(&to[1], key[1]);
}

ALWAYS_INLINE void duplex(direction way, ascon_state *s, uint8_t *out, const uint8_t *in,
                          size_t size) {
  uint32_t stream[RATE_WORDS], plain[RATE_WORDS];
  read_rate(stream, s);
  crypt_block(way, plain, stream, RATE_WORDS, out, in, size, PADDING);
  xor_rate(s, plain);
}

ALWAYS_INLINE void run_aead(direction way, uint32_t tag[TAG_WORDS], uint8_t *out, const uint8_t *in,
                            size_t size, const uint8_t *ad, size_t ad_size, const uint8_t *nonce,
                            const uint8_t *key) {
  lane k[2];
  read_two_lanes(k, key);
  ascon_state s = {{lane_from_value(IV), k[0], k[1]}};
  read_two_lanes(&s.x[3], nonce);
  PERMUTE(&s, 12);
  xor_key(&s.x[3], k);

  if (ad_size) absorb(&s, ad, ad_size);
  end_associated_data(&s);

  for (size_t blocks = size / RATE; blocks; blocks--, out += RATE, in += RATE) {
    duplex(way, &s, out, in, RATE);
    PERMUTE(&s, BLOCK_ROUNDS);
  }
  duplex(way, &s, out, in, size % RATE);

  xor_key(&s.x[RATE_LANES], k);
  PERMUTE(&s, 12);
  xor_key(&s.x[3], k);
  lane_to_words(tag, s.x[3]);
  lane_to_words(tag + 2, s.x[4]);
}
