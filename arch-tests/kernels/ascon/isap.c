/* ISAP-A-128a: encrypt, then MAC, each under a session key. Needs ASCON_V12. */
enum { RATE_LANES = 1, BLOCK_ROUNDS = 12, TAG_WORDS = 4 };

#include "../common/aead_api.h"
#include "sponge.h"

#define IV_MAC        0x018040010c01060c
#define IV_MAC_KEY    0x028040010c01060c
#define IV_STREAM_KEY 0x038040010c01060c

ALWAYS_INLINE void start(ascon_state *s, const uint8_t *key_or_nonce, uint64_t iv) {
  read_two_lanes(s->x, key_or_nonce);
  s->x[2] = lane_from_value(iv);
  s->x[3] = s->x[4] = (lane){0, 0};
  PERMUTE(s, 12);
}

ALWAYS_INLINE void read_front(uint32_t words[4], const ascon_state *s) {
  lane_to_words(words, s->x[0]);
  lane_to_words(words + 2, s->x[1]);
}

ALWAYS_INLINE void absorb_top_bit(ascon_state *s, uint32_t bits) {
  s->x[0].hi ^= bits & 0x80000000;
}

/* Absorbs the 128 bits of `y` one at a time, with one round between two of them. */
static void derive_key(lane session_key[3], const uint8_t *key, uint64_t iv, const uint8_t *y) {
  ascon_state s;
  start(&s, key, iv);
  ROLLED
  for (int word = 0; word < 4; word++) {
    const uint32_t bits = __builtin_bswap32(load_word(y + 4 * word));
    if (word) PERMUTE(&s, 1);
    absorb_top_bit(&s, bits);
    UNROLLED
    for (int bit = 1; bit < 32; bit++) {
      PERMUTE(&s, 1);
      absorb_top_bit(&s, bits << bit);
    }
  }
  PERMUTE(&s, 12);
  for (int i = 0; i < 3; i++) session_key[i] = s.x[i];
}

static void apply_stream(uint8_t *out, const uint8_t *in, size_t size, const uint8_t *nonce,
                         const uint8_t *key) {
  if (size == 0) return;
  lane session_key[3];
  derive_key(session_key, key, IV_STREAM_KEY, nonce);
  ascon_state s = {{session_key[0], session_key[1], session_key[2]}};
  read_two_lanes(&s.x[3], nonce);
  for (;; size -= RATE, out += RATE, in += RATE) {
    uint32_t stream[RATE_WORDS], unused[RATE_WORDS];
    PERMUTE(&s, 6);
    read_rate(stream, &s);
    crypt_block(ENCRYPT, unused, stream, RATE_WORDS, out, in, size, 0);
    if (size <= RATE) return;
  }
}

static void compute_tag(uint32_t tag[TAG_WORDS], const uint8_t *ciphertext, size_t size,
                        const uint8_t *ad, size_t ad_size, const uint8_t *nonce,
                        const uint8_t *key) {
  ascon_state s;
  start(&s, nonce, IV_MAC);
  absorb(&s, ad, ad_size);
  end_associated_data(&s);
  absorb(&s, ciphertext, size);

  uint32_t digest[4];
  lane session_key[3];
  read_front(digest, &s);
  derive_key(session_key, key, IV_MAC_KEY, (const uint8_t *)digest);
  s.x[0] = session_key[0];
  s.x[1] = session_key[1];
  PERMUTE(&s, 12);
  read_front(tag, &s);
}

ALWAYS_INLINE void run_aead(direction way, uint32_t tag[TAG_WORDS], uint8_t *out, const uint8_t *in,
                            size_t size, const uint8_t *ad, size_t ad_size, const uint8_t *nonce,
                            const uint8_t *key) {
  /* In place, the ciphertext is gone after decryption. */
  if (way == DECRYPT) compute_tag(tag, in, size, ad, ad_size, nonce, key);
  apply_stream(out, in, size, nonce, key);
  if (way == ENCRYPT) compute_tag(tag, out, size, ad, ad_size, nonce, key);
}
