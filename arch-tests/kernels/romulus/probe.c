/* The kernels on bytes: the block, the first half of TK1, TK2, then TK3. */
#include "isecheck_measure.h"
#include "skinny.h"

typedef struct {
  uint32_t block[4], tk2[4], tk3[4];
  uint64_t tk1;
} operands;

static void read_operands(operands *x, const uint8_t *in) {
  load_words(x->block, in, 4);
  x->tk1 = (uint64_t)load_word(in + 20) << 32 | load_word(in + 16);
  load_words(x->tk2, in + 24, 4);
  load_words(x->tk3, in + 40, 4);
}

#ifdef FIXSLICED

typedef enum { TWEAKEY1, TWEAKEY23, ROUNDS } step;

#define RUN(is_measured, function, ...) \
  ((is_measured) ? ISECHECK_MEASURE(function, __VA_ARGS__) : function(__VA_ARGS__))

static void encrypt_measuring(step measured, uint8_t *out, const uint8_t *in) {
  operands x;
  skinny cipher;
  read_operands(&x, in);
  RUN(measured == TWEAKEY1, skinny_tweakey1, cipher.tk1, x.tk1);
  RUN(measured == TWEAKEY23, skinny_tweakey23, cipher.tk23, x.tk2, x.tk3);
  RUN(measured == ROUNDS, skinny_rounds, x.block, (const uint32_t *)cipher.tk1,
      (const uint32_t *)cipher.tk23);
  store_words(out, x.block, 4);
}

void skinny128_384_plus_bytes(uint8_t *out, const uint8_t *in) {
  encrypt_measuring(ROUNDS, out, in);
}

void skinny_tweakey1_bytes(uint8_t *out, const uint8_t *in) {
  encrypt_measuring(TWEAKEY1, out, in);
}

void skinny_tweakey23_bytes(uint8_t *out, const uint8_t *in) {
  encrypt_measuring(TWEAKEY23, out, in);
}

#else

void skinny128_384_plus_bytes(uint8_t *out, const uint8_t *in) {
  operands x;
  read_operands(&x, in);
  ISECHECK_MEASURE(skinny_encrypt, x.block, x.tk1, x.tk2, x.tk3);
  store_words(out, x.block, 4);
}

#endif
