/* Saturnin-CTR-Cascade, bitsliced across two blocks (bs32x). Word i has register i of a block of
 * the Cascade in its low half, and that of a block of keystream in its high half. So the keystream
 * comes free, which pays for a long message. */
enum { TAG_WORDS = 8 };

#include "../common/aead_api.h"
#include "../common/shuffle.h"
#include "isecheck_measure.h"
#include "rows.h"

enum { REGISTERS = 16, LOW = 0xffff };

typedef struct {
  /* The chain in the low halves, and the key in the high halves. */
  uint32_t keys[REGISTERS];
  uint32_t counter[WORDS];
  /* The text that has not yet met its keystream. */
  uint8_t *out;
  const uint8_t *in;
  size_t size;
  uint32_t blocks_done;
} cipher;

ALWAYS_INLINE void one_round(row r[4], shift_kind kind) {
  row a = s_box(r[0], false), b = shift(s_box(r[1], true), kind, 1);
  row c = shift(s_box(r[2], false), kind, 2), d = shift(s_box(r[3], true), kind, 3);
  a = add(a, b);
  c = add(c, d);
  b = add(alpha(b), c);
  d = add(alpha(d), a);
  a = add(alpha(alpha(a)), b);
  c = add(alpha(alpha(c)), d);
  r[0] = a;
  r[1] = shift(add(b, c), kind, 3);
  r[2] = shift(c, kind, 2);
  r[3] = shift(add(d, a), kind, 1);
}

ALWAYS_INLINE void super_round(row r[4], shift_kind kind, const uint32_t *keys, uint32_t low_constants,
                               uint32_t high_constants) {
  one_round(r, UNSHIFTED);
  one_round(r, kind);
  UNROLLED
  for (int y = 0; y < 4; y++) r[y] = add(r[y], load_row(keys + 4 * y));
  r[0].a ^= (low_constants & LOW) | high_constants << 16;
  r[2].a ^= low_constants >> 16 | (high_constants & ~LOW);
}

/* The constants are those of the low halves. */
void saturnin_encrypt_pair(uint32_t *out, const uint32_t *blocks, const uint32_t *keys,
                           const uint32_t *constants) {
  const uint32_t *high_constants = AEAD_CONSTANTS(KEYSTREAM_DOMAIN);
  uint32_t turned[REGISTERS];
  row r[4];
  UNROLLED
  for (int y = 0; y < 4; y++) {
    r[y] = add(load_row(blocks + 4 * y), load_row(keys + 4 * y));
    store_row(turned + 4 * y, turn_key(load_row(keys + 4 * y)));
  }
  ROLLED
  for (int i = 0; i < AEAD_SUPER_ROUNDS; i += 2) {
    super_round(r, IN_SLICES, turned, constants[i], high_constants[i]);
    super_round(r, IN_SHEETS, keys, constants[i + 1], high_constants[i + 1]);
  }
  UNROLLED
  for (int y = 0; y < 4; y++) store_row(out + 4 * y, r[y]);
}

/* These two convert from and to the little-endian words of two blocks. */
ALWAYS_INLINE void join(uint32_t pair[REGISTERS], const uint32_t *low, const uint32_t *high) {
  UNROLLED
  for (int i = 0; i < WORDS; i++) {
    pair[2 * i] = (low[i] & LOW) | high[i] << 16;
    pair[2 * i + 1] = low[i] >> 16 | (high[i] & ~LOW);
  }
}

ALWAYS_INLINE void take_half(uint32_t *words, const uint32_t pair[REGISTERS], unsigned lowest_bit) {
  UNROLLED
  for (int i = 0; i < WORDS; i++) {
    words[i] = (pair[2 * i] >> lowest_bit & LOW) | pair[2 * i + 1] >> lowest_bit << 16;
  }
}

/* Compresses a block, and then applies the next block of keystream if any text is left. */
static void step(cipher *c, const uint8_t *data, size_t size, unsigned domain) {
  uint32_t words[WORDS], plain[WORDS], blocks[REGISTERS], encrypted[REGISTERS];
  read_block(words, WORDS, data, size, PADDING);
  c->counter[WORDS - 1] = reverse_bytes(c->blocks_done + 1);
  join(blocks, words, c->counter);
  saturnin_encrypt_pair(encrypted, blocks, c->keys, AEAD_CONSTANTS(domain));
  UNROLLED
  for (int i = 0; i < REGISTERS; i++) c->keys[i] ^= (c->keys[i] ^ encrypted[i] ^ blocks[i]) & LOW;

  const size_t used = block_bytes(c->size, WORDS);
  if (used == 0) return;
  take_half(words, encrypted, 16);
  crypt_block(ENCRYPT, plain, words, WORDS, c->out, c->in, used, PADDING);
  c->out += used;
  c->in += used;
  c->size -= used;
  c->blocks_done++;
}

/* The block with the padding has the next domain. */
static void cascade(cipher *c, const uint8_t *data, size_t size, unsigned domain) {
  for (; size >= BLOCK; data += BLOCK, size -= BLOCK) step(c, data, size, domain);
  step(c, data, size, domain + 1);
}

/* The keystream runs ahead of the Cascade to encrypt. To decrypt, perhaps in place, it must not. */
ALWAYS_INLINE void run_aead(direction way, uint32_t tag[TAG_WORDS], uint8_t *out, const uint8_t *in,
                            size_t size, const uint8_t *ad, size_t ad_size, const uint8_t *nonce,
                            const uint8_t *key) {
  cipher c;
  uint32_t key_words[WORDS];
  read_block(key_words, WORDS, key, BLOCK, 0);
  join(c.keys, key_words, key_words);
  read_block(c.counter, WORDS, nonce, NONCE_BYTES, PADDING);
  c.out = out;
  c.in = in;
  c.size = way == ENCRYPT ? size : 0;
  c.blocks_done = 0;

  step(&c, nonce, NONCE_BYTES, AD_DOMAIN);
  cascade(&c, ad, ad_size, AD_DOMAIN);
  if (way == DECRYPT) c.size = size;
  cascade(&c, way == ENCRYPT ? out : in, size, CIPHERTEXT_DOMAIN);
  take_half(tag, c.keys, 0);
}

/* The kernel on bytes, for fuzz and bench. The call takes as long for one block as for two. */
void saturnin_bytes(uint8_t *out, const uint8_t *in) {
  uint32_t words[WORDS], blocks[REGISTERS], keys[REGISTERS];
  read_block(words, WORDS, in, BLOCK, 0);
  join(blocks, words, words);
  read_block(words, WORDS, in + BLOCK, BLOCK, 0);
  join(keys, words, words);
  ISECHECK_MEASURE(saturnin_encrypt_pair, blocks, blocks, keys, AEAD_CONSTANTS(AD_DOMAIN));
  take_half(words, blocks, 16);
  write_block(out, BLOCK, words, WORDS);
}
