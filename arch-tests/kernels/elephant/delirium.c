/* Delirium (Elephant v2), with the masks of dumbo.c. Blocks do not depend on one another, so with
 * FOUR_BLOCKS they wait in a batch, of whatever kind they are, and are permuted four at a time. */
enum { TAG_WORDS = 4 };

#include "../common/aead_api.h"
#include "../keccak/f200.h"

#ifdef FOUR_BLOCKS
enum { BATCH = 4 };
#define permute_batch keccak_f200_times4
#else
enum { BATCH = 1 };
#define permute_batch(words) keccak_f200((uint8_t *)(words))
#endif

enum { WORDS = F200_WORDS, BLOCK = F200_BYTES, KEY_WORDS = 4, NONCE_WORDS = 3 };
enum { FIRST_AD_BYTES = BLOCK - 4 * NONCE_WORDS, PADDING = 0x01 };

typedef struct {
  uint32_t word[WORDS];
} block;

/* A block of keystream goes onto `size` bytes of `in`. With a size of 0, a block joins the sum. */
typedef struct {
  block mask;
  uint8_t *out;
  const uint8_t *in;
  size_t size;
} destination;

typedef struct {
  block first_mask, nonce, sum;
  uint32_t states[BATCH * WORDS];
  destination destinations[BATCH];
  size_t waiting;
} cipher;

ALWAYS_INLINE void add(uint32_t *to, const uint32_t *x, const uint32_t *y) {
  UNROLLED
  for (int i = 0; i < WORDS; i++) to[i] = x[i] ^ y[i];
}

/* Drops byte 0 and appends (byte 0 <<< 1) + (byte 2 <<< 1) + (byte 13 << 1). */
ALWAYS_INLINE void next_mask(block *to, const block *from) {
  const uint32_t *x = from->word, rotated = (x[0] ^ x[0] >> 16) & 0xff;
  const uint32_t feedback = (rotated ^ x[3] >> 8) << 1 | rotated >> 7;
  UNROLLED
  for (int i = 0; i < WORDS - 1; i++) to->word[i] = x[i] >> 8 | x[i + 1] << 24;
  to->word[WORDS - 1] = feedback;
}

/* Three blocks in four are misaligned, so all move as bytes. */
ALWAYS_INLINE void read_padded(block *to, const uint8_t *from, size_t size) {
  uint8_t *bytes = (uint8_t *)to->word;
  if (size >= BLOCK) {
    to->word[WORDS - 1] = 0;
    UNROLLED
    for (int i = 0; i < BLOCK; i++) bytes[i] = from[i];
  } else {
    UNROLLED
    for (int i = 0; i < WORDS; i++) to->word[i] = 0;
    bytes[size] = PADDING;
    copy_bytes(bytes, from, size);
  }
}

ALWAYS_INLINE void deliver(cipher *c, uint32_t *state, const destination *to) {
  add(state, state, to->mask.word);
  const uint8_t *stream = (const uint8_t *)state, *in = to->in;
  uint8_t *out = to->out;
  const size_t size = to->size;
  if (size == 0) {
    add(c->sum.word, c->sum.word, state);
  } else if (size >= BLOCK) {
    UNROLLED
    for (int i = 0; i < BLOCK; i++) out[i] = in[i] ^ stream[i];
  } else {
    for (size_t i = 0; i < size; i++) out[i] = in[i] ^ stream[i];
  }
}

static void flush(cipher *c) {
  if (c->waiting == 0) return;
  permute_batch(c->states);
  const size_t count = BATCH == 1 ? 1 : c->waiting;
  for (size_t i = 0; i < count; i++) deliver(c, c->states + WORDS * i, &c->destinations[i]);
  c->waiting = 0;
}

ALWAYS_INLINE destination *next_destination(cipher *c) {
  return &c->destinations[BATCH == 1 ? 0 : c->waiting];
}

/* Adds a block to the batch. The caller has set the mask of its destination. */
ALWAYS_INLINE void submit(cipher *c, const block *x, uint8_t *out, const uint8_t *in, size_t size) {
  destination *to = next_destination(c);
  to->out = out;
  to->in = in;
  to->size = size;
  add(c->states + WORDS * (BATCH == 1 ? 0 : c->waiting), x->word, to->mask.word);
  if (++c->waiting == BATCH) flush(c);
}

/* The nonce and the first bytes of the associated data start the sum, unpermuted. */
static void initialise(cipher *c, const uint8_t *key, const uint8_t *nonce, const uint8_t *ad,
                       size_t ad_size) {
  c->waiting = 0;
  for (int i = KEY_WORDS; i < BATCH * WORDS; i++) c->states[i] = 0;
  load_words(c->states, key, KEY_WORDS);
  permute_batch(c->states);
  copy_words(c->first_mask.word, c->states, WORDS);

  load_words(c->nonce.word, nonce, NONCE_WORDS);
  for (int i = NONCE_WORDS; i < WORDS; i++) c->nonce.word[i] = 0;
  copy_words(c->sum.word, c->nonce.word, WORDS);
  uint8_t *rest = (uint8_t *)(c->sum.word + NONCE_WORDS);
  copy_bytes(rest, ad, ad_size < FIRST_AD_BYTES ? ad_size : FIRST_AD_BYTES);
  if (ad_size < FIRST_AD_BYTES) rest[ad_size] = PADDING;
}

static void authenticate_ad(cipher *c, const uint8_t *ad, size_t size) {
  const block *previous = &c->first_mask;
  for (size_t at = FIRST_AD_BYTES; at <= size; at += BLOCK) {
    block x, *mask = &next_destination(c)->mask;
    next_mask(mask, previous);
    previous = mask;
    read_padded(&x, ad + at, size - at);
    submit(c, &x, NULL, NULL, 0);
  }
}

static void authenticate_ciphertext(cipher *c, const uint8_t *text, size_t size) {
  block x, mask, next, after_next;
  copy_words(mask.word, c->first_mask.word, WORDS);
  next_mask(&next, &mask);
  for (size_t at = 0; at <= size; at += BLOCK) {
    next_mask(&after_next, &next);
    add(next_destination(c)->mask.word, mask.word, after_next.word);
    copy_words(mask.word, next.word, WORDS);
    copy_words(next.word, after_next.word, WORDS);
    read_padded(&x, text + at, size - at);
    submit(c, &x, NULL, NULL, 0);
  }
}

static void crypt(cipher *c, uint8_t *out, const uint8_t *in, size_t size) {
  block mask, next;
  copy_words(mask.word, c->first_mask.word, WORDS);
  for (size_t at = 0; at < size; at += BLOCK) {
    next_mask(&next, &mask);
    add(next_destination(c)->mask.word, mask.word, next.word);
    copy_words(mask.word, next.word, WORDS);
    submit(c, &c->nonce, out + at, in + at, size - at);
  }
}

ALWAYS_INLINE void run_aead(direction way, uint32_t tag[TAG_WORDS], uint8_t *out, const uint8_t *in,
                            size_t size, const uint8_t *ad, size_t ad_size, const uint8_t *nonce,
                            const uint8_t *key) {
  cipher c;
  initialise(&c, key, nonce, ad, ad_size);
  if (way == DECRYPT) authenticate_ciphertext(&c, in, size);
  crypt(&c, out, in, size);
  authenticate_ad(&c, ad, ad_size);
  if (way == ENCRYPT) {
    /* Keystream that still waits is at the front of the batch. */
    if (c.waiting && c.destinations[0].size) flush(&c);
    authenticate_ciphertext(&c, out, size);
  }
  flush(&c);

  add(c.states, c.sum.word, c.first_mask.word);
  permute_batch(c.states);
  for (int i = 0; i < TAG_WORDS; i++) tag[i] = c.states[i] ^ c.first_mask.word[i];
}
