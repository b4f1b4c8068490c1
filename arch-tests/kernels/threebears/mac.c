/* ThreeBears' multiply-accumulate modulo x^2 - x - 1, for x = 2^1560, in full radix.
 *
 * Each half of an element starts at a word of its own, which leaves it 40 spare bits. Since x^2 is
 * x + 1, three products of halves give the result with no step of reduction but additions. */
#include <string.h>

#include "../common/multiply_add.h"
#include "../common/rocket.h"
#include "isecheck_measure.h"

enum { HALF_BYTES = 195, WORDS = 25, TOP = WORDS - 1, TOP_BITS = 24, STRIP = 5 };
#define TOP_MASK (((uint64_t)1 << TOP_BITS) - 1)

typedef unsigned __int128 wide;

/* low + high x, where each half is below x + 32. */
typedef struct {
  uint64_t low[WORDS], high[WORDS];
} element;

/* The hybrid method: a strip of a stays in registers, beside as many words of the sum. */
SCHEDULED static __attribute__((noinline)) void multiply(uint64_t *restrict low, uint64_t *restrict high,
                                               const uint64_t *a, const uint64_t *b) {
  uint64_t total[2 * WORDS];
  UNROLLED
  for (int i = 0; i < WORDS; i++) total[i] = 0;
  ROLLED
  for (int i = 0; i < WORDS; i += STRIP) {
    uint64_t strip[STRIP], window[STRIP] = {0};
    UNROLLED
    for (int k = 0; k < STRIP; k++) strip[k] = a[i + k];
    UNROLLED
    for (int j = 0; j < WORDS; j++) {
      uint64_t carry = total[i + j];
      total[i + j] = multiply_add_carry(strip[0], b[j], window[0], &carry);
      UNROLLED
      for (int k = 1; k < STRIP; k++) window[k - 1] = multiply_add_carry(strip[k], b[j], window[k], &carry);
      window[STRIP - 1] = carry;
    }
    UNROLLED
    for (int k = 0; k < STRIP; k++) total[i + WORDS + k] = window[k];
  }
  UNROLLED
  for (int i = 0; i < WORDS; i++) {
    low[i] = i < TOP ? total[i] : total[i] & TOP_MASK;
    high[i] = total[TOP + i] >> TOP_BITS | total[TOP + i + 1] << (64 - TOP_BITS);
  }
}

static void add(uint64_t *sum, const uint64_t *a, const uint64_t *b) {
  wide carry = 0;
  for (int i = 0; i < WORDS; i++, carry >>= 64) sum[i] = (uint64_t)(carry += (wide)a[i] + b[i]);
}

static void add_word(uint64_t *half, uint64_t word) {
  for (int i = 0; i < WORDS; i++) word = (half[i] += word) < word;
}

/* Removes what a half has from x up, and gives it. */
ALWAYS_INLINE uint64_t take_carry(uint64_t *half) {
  const uint64_t carry = half[TOP] >> TOP_BITS;
  half[TOP] &= TOP_MASK;
  return carry;
}

/* With L, H and M the products of the low halves, the high halves and the sums of halves,
 * a b / x = (M - 2L - H) + (L + H) x. */
void threebears_mac(element *r, const element *a, const element *b) {
  element l, h, m, sums;
  add(sums.low, a->low, a->high);
  add(sums.high, b->low, b->high);
  multiply(l.low, l.high, a->low, b->low);
  multiply(h.low, h.high, a->high, b->high);
  multiply(m.low, m.high, sums.low, sums.high);

  /* Four times the prime, as 4 (x - 1) + 4 (x - 2) x, keeps both halves positive. */
  __int128 low = -4, high = -8;
  for (int i = 0; i < WORDS; i++, low >>= 64, high >>= 64) {
    const uint64_t bias = i == TOP ? (uint64_t)4 << TOP_BITS : 0;
    const __int128 both = (__int128)l.low[i] + h.low[i] - l.high[i];
    low += bias - both + r->low[i] + m.low[i] + h.high[i] - l.low[i];
    high += bias + both + r->high[i] + m.high[i];
    r->low[i] = (uint64_t)low;
    r->high[i] = (uint64_t)high;
  }
  const uint64_t above_low = take_carry(r->low), above_high = take_carry(r->high);
  add_word(r->low, above_high);
  add_word(r->high, above_high + above_low);
}

static void load(element *a, const uint8_t *bytes) {
  a->low[TOP] = a->high[TOP] = 0;
  memcpy(a->low, bytes, HALF_BYTES);
  memcpy(a->high, bytes + HALF_BYTES, HALF_BYTES);
}

/* The value is below twice the prime, so it or its sum with x + 1, less x^2, is the residue. */
static void store(uint8_t *bytes, element *a) {
  element less = *a;
  add_word(a->high, take_carry(a->low));
  add_word(less.low, 1);
  add_word(less.high, 1 + take_carry(less.low));
  uint64_t mask = -take_carry(less.high);
  __asm__("" : "+r"(mask));
  for (int i = 0; i < WORDS; i++) {
    a->low[i] ^= (a->low[i] ^ less.low[i]) & mask;
    a->high[i] ^= (a->high[i] ^ less.high[i]) & mask;
  }
  memcpy(bytes, a->low, HALF_BYTES);
  memcpy(bytes + HALF_BYTES, a->high, HALF_BYTES);
}

void threebears_mac_bytes(uint8_t *out, const uint8_t *in) {
  element operands[3];
  for (int i = 0; i < 3; i++) load(operands + i, in + 2 * HALF_BYTES * i);
  ISECHECK_MEASURE(threebears_mac, operands, operands + 1, operands + 2);
  store(out, operands);
}
