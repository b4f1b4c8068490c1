/* TinyJAMBU-128 v2. The state and the key stay in registers from the first block to the tag. */
enum { TAG_WORDS = 2 };

#include "../common/aead_api.h"
#include "../common/pinned.h"

enum { NONCE_WORDS = 3 };

/* The frame bits, at their place in word 1. */
enum { FRAME_NONCE = 0x10, FRAME_AD = 0x30, FRAME_TEXT = 0x50, FRAME_TAG = 0x70 };

typedef struct {
  uint32_t word[4], key[4];
} state;

/* Calls an entry of permutation.S by its own convention. */
#define PERMUTE(s, entry)                             \
  do {                                                \
    PINNED(w0, a0, (s)->word[0]);                     \
    PINNED(w1, a1, (s)->word[1]);                     \
    PINNED(w2, a2, (s)->word[2]);                     \
    PINNED(w3, a3, (s)->word[3]);                     \
    PINNED(k0, a4, (s)->key[0]);                      \
    PINNED(k1, a5, (s)->key[1]);                      \
    PINNED(k2, a6, (s)->key[2]);                      \
    PINNED(k3, a7, (s)->key[3]);                      \
    __asm__("jal t0, " #entry                         \
            : "+r"(w0), "+r"(w1), "+r"(w2), "+r"(w3)  \
            : "r"(k0), "r"(k1), "r"(k2), "r"(k3)      \
            : "t0", "t1", "t2", "t3");                \
    (s)->word[0] = w0, (s)->word[1] = w1;             \
    (s)->word[2] = w2, (s)->word[3] = w3;             \
  } while (0)

ALWAYS_INLINE void short_permutation(state *s, uint32_t frame) {
  s->word[1] ^= frame;
  PERMUTE(s, tinyjambu_p640_registers);
}

ALWAYS_INLINE void long_permutation(state *s, uint32_t frame) {
  s->word[1] ^= frame;
  PERMUTE(s, tinyjambu_p1024_registers);
}

ALWAYS_INLINE void initialise(state *s, const uint8_t *key, const uint8_t *nonce) {
  for (int i = 0; i < 4; i++) {
    s->word[i] = 0;
    s->key[i] = load_word(key + 4 * i);
  }
  long_permutation(s, 0);
  for (int i = 0; i < NONCE_WORDS; i++) {
    short_permutation(s, FRAME_NONCE);
    s->word[3] ^= load_word(nonce + 4 * i);
  }
}

ALWAYS_INLINE void absorb(state *s, const uint8_t *ad, size_t size) {
  for (size_t words = size / 4; words > 0; words--, ad += 4) {
    short_permutation(s, FRAME_AD);
    s->word[3] ^= load_word(ad);
  }
  const size_t rest = size % 4;
  if (rest > 0) {
    short_permutation(s, FRAME_AD);
    s->word[3] ^= load_partial(ad, rest);
    s->word[1] ^= rest;
  }
}

ALWAYS_INLINE void crypt(direction way, state *s, uint8_t *out, const uint8_t *in, size_t size) {
  for (size_t words = size / 4; words > 0; words--, in += 4, out += 4) {
    long_permutation(s, FRAME_TEXT);
    const uint32_t input = load_word(in), output = input ^ s->word[2];
    s->word[3] ^= way == DECRYPT ? output : input;
    store_word(out, output);
  }
  const size_t rest = size % 4;
  if (rest > 0) {
    long_permutation(s, FRAME_TEXT);
    const uint32_t input = load_partial(in, rest);
    const uint32_t output = (input ^ s->word[2]) & ~(UINT32_MAX << 8 * rest);
    s->word[3] ^= way == DECRYPT ? output : input;
    s->word[1] ^= rest;
    store_partial(out, output, rest);
  }
}

ALWAYS_INLINE void run_aead(direction way, uint32_t tag[TAG_WORDS], uint8_t *out, const uint8_t *in,
                            size_t size, const uint8_t *ad, size_t ad_size, const uint8_t *nonce,
                            const uint8_t *key) {
  state s;
  initialise(&s, key, nonce);
  absorb(&s, ad, ad_size);
  crypt(way, &s, out, in, size);
  long_permutation(&s, FRAME_TAG);
  tag[0] = s.word[2];
  short_permutation(&s, FRAME_TAG);
  tag[1] = s.word[2];
}
