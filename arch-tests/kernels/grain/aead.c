/* Grain-128AEADv2. The encoded length, the associated data, the message and the padding are one
 * stream, which is gathered into aligned chunks for the authenticator. */
enum { TAG_WORDS = 2 };

#include "../common/aead_api.h"
#include "grain.h"

enum { MIXING_STEPS = 320 / 32 };

/* The padding bit, and the zeros that the authenticator needs after it. */
static const uint8_t PADDING[] = {0x01, 0x00};

typedef enum { ABSORB, SEAL, OPEN } treatment;

typedef struct {
  size_t filled; /* bytes of `chunk` */
  size_t unkeyed; /* bytes of the stream beyond this chunk */
  generator generator;
  uint32_t chunk[CHUNK_BYTES / 4];
  keystream keystream;
  authenticator authenticator;
} cipher;

ALWAYS_INLINE void feed_back(generator *g, uint32_t into_lfsr, uint32_t into_nfsr) {
  const uint32_t output = grain_clock32(g);
  g->lfsr[3] ^= output ^ into_lfsr;
  g->nfsr[3] ^= output ^ into_nfsr;
}

static void start_generator(generator *g, const uint8_t *key, const uint8_t *nonce) {
  load_words(g->nfsr, key, 4);
  load_words(g->lfsr, nonce, 3);
  g->lfsr[3] = 0x7fffffff;
  for (int i = 0; i < MIXING_STEPS; i++) feed_back(g, 0, 0);
  for (int i = 0; i < 2; i++) feed_back(g, load_word(key + 8 + 4 * i), load_word(key + 4 * i));
}

static void open_chunk(cipher *c) {
  const size_t size = c->unkeyed < CHUNK_BYTES ? c->unkeyed : CHUNK_BYTES;
  const size_t generated = (size + 7) & -8u;
  c->filled = 0;
  c->unkeyed -= size;
  if (size > 0) grain_keystream(&c->generator, &c->keystream, generated);
  /* The authenticator reads whole groups, though key beyond the data has no effect. */
  if (generated % GROUP_BYTES != 0) {
    for (int i = 0; i < 2; i++) c->keystream.authentication[generated / 4 + i] = 0;
  }
}

static void close_chunk(cipher *c) {
  uint8_t *bytes = (uint8_t *)c->chunk;
  size_t size = c->filled;
  while (size % 4 != 0) bytes[size++] = 0;
  for (; size % GROUP_BYTES != 0; size += 4) c->chunk[size / 4] = 0;
  authenticator_update(&c->authenticator, c->chunk, c->keystream.authentication,
                       size / GROUP_BYTES);
}

ALWAYS_INLINE void treat_byte(cipher *c, size_t at, uint8_t *out, const uint8_t *in, size_t i,
                              treatment t) {
  const uint8_t input = in[i], output = input ^ ((const uint8_t *)c->keystream.encryption)[at];
  ((uint8_t *)c->chunk)[at] = t == OPEN ? output : input;
  if (t != ABSORB) out[i] = output;
}

ALWAYS_INLINE void treat_word(cipher *c, size_t at, uint8_t *out, const uint8_t *in, size_t i,
                              treatment t) {
  const uint32_t input = load_word(in + i);
  const uint32_t output = input ^ *(aliased_word *)((uint8_t *)c->keystream.encryption + at);
  *(aliased_word *)((uint8_t *)c->chunk + at) = t == OPEN ? output : input;
  if (t != ABSORB) store_word(out + i, output);
}

ALWAYS_INLINE void feed(cipher *c, uint8_t *out, const uint8_t *in, size_t size, treatment t) {
  for (size_t i = 0; i < size;) {
    size_t at = c->filled;
    const size_t end = size - i < CHUNK_BYTES - at ? at + (size - i) : CHUNK_BYTES;
    for (; at < end && at % 4 != 0; at++, i++) treat_byte(c, at, out, in, i, t);
    for (; at + 4 <= end; at += 4, i += 4) treat_word(c, at, out, in, i, t);
    for (; at < end; at++, i++) treat_byte(c, at, out, in, i, t);
    c->filled = end;
    if (end == CHUNK_BYTES) {
      close_chunk(c);
      open_chunk(c);
    }
  }
}

static void absorb(cipher *c, const uint8_t *data, size_t size) {
  feed(c, NULL, data, size, ABSORB);
}

/* Writes a length in DER and returns how many bytes that took. */
static size_t encode_length(uint8_t *out, size_t length) {
  if (length < 0x80) {
    out[0] = (uint8_t)length;
    return 1;
  }
  size_t digits = 1;
  while (digits < sizeof length && length >> 8 * digits != 0) digits++;
  out[0] = (uint8_t)(0x80 + digits);
  for (size_t i = digits; i > 0; i--, length >>= 8) out[i] = (uint8_t)length;
  return 1 + digits;
}

static void initialise(cipher *c, const uint8_t *key, const uint8_t *nonce, const uint8_t *ad,
                       size_t ad_size, size_t text_size) {
  start_generator(&c->generator, key, nonce);
  authenticator_start(&c->authenticator, &c->generator);
  const size_t length_size = encode_length((uint8_t *)c->chunk, ad_size);
  c->unkeyed = length_size + ad_size + text_size + sizeof PADDING;
  open_chunk(c);
  c->filled = length_size;
  absorb(c, ad, ad_size);
}

ALWAYS_INLINE void run_aead(direction way, uint32_t tag[TAG_WORDS], uint8_t *out, const uint8_t *in,
                            size_t size, const uint8_t *ad, size_t ad_size, const uint8_t *nonce,
                            const uint8_t *key) {
  cipher grain;
  initialise(&grain, key, nonce, ad, ad_size, size);
  feed(&grain, out, in, size, way == ENCRYPT ? SEAL : OPEN);
  absorb(&grain, PADDING, sizeof PADDING);
  if (grain.filled > 0) close_chunk(&grain);
  copy_words(tag, grain.authenticator.accumulator, TAG_WORDS);
}
