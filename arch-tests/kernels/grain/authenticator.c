/* Grain's authenticator, without the specification's loop over bits.
 *
 * Let y(i) be the newest bit of the shift register when data bit m(i) arrives. Bit 63 - d of the
 * accumulator gains the inner product <m, D^d y>, where D delays a stream by one bit. With both
 * streams split into even and odd bits, Karatsuba's trick needs three products of half the length:
 *
 *     d = 2e        <m_even + m_odd, D^e y_even> + <m_odd, D^e (y_even + y_odd)>
 *     d = 2e + 1    <m_even + m_odd, D^e y_even> + <m_even, D^e (y_even + D y_odd)>
 *
 * Two such splits leave 9 lanes with 16 delays each, and 16 sums fit in the registers. */
#include "grain.h"

ALWAYS_INLINE uint32_t zip(uint32_t x) {
  __asm__("zip %0, %1" : "=r"(x) : "r"(x));
  return x;
}

ALWAYS_INLINE uint32_t unzip(uint32_t x) {
  __asm__("unzip %0, %1" : "=r"(x) : "r"(x));
  return x;
}

ALWAYS_INLINE uint32_t pack(uint32_t low, uint32_t high) {
  __asm__("pack %0, %1, %2" : "=r"(low) : "r"(low), "r"(high));
  return low;
}

#ifdef USE_ISE
#include "isecheck_ise.h"
#define DELAY(current, previous) isecheck_grain_extr(current, previous, 31)
#else
#define DELAY(current, previous) ((current) << 1 | (previous) >> 31)
#endif

typedef struct {
  uint32_t even, odd;
} halves;

ALWAYS_INLINE halves deinterleave(uint32_t low, uint32_t high) {
  low = unzip(low);
  high = unzip(high);
  return (halves){pack(low, high), pack(low >> 16, high >> 16)};
}

/* Phase p has the bits of a group whose numbers are p modulo 4. */
ALWAYS_INLINE phases to_phases(const uint32_t word[4]) {
  const halves low = deinterleave(word[0], word[1]), high = deinterleave(word[2], word[3]);
  const halves even = deinterleave(low.even, high.even), odd = deinterleave(low.odd, high.odd);
  return (phases){{even.even, odd.even, even.odd, odd.odd}};
}

ALWAYS_INLINE void split(lane out[3], halves m, halves y, uint32_t delayed_y_odd) {
  out[0] = (lane){m.even ^ m.odd, y.even};
  out[1] = (lane){m.odd, y.even ^ y.odd};
  out[2] = (lane){m.even, y.even ^ delayed_y_odd};
}

ALWAYS_INLINE void split_twice(group *out, phases data, phases key, phases previous_key) {
  const uint32_t *m = data.phase;
  uint32_t y[4], dy[4];
  /* A key bit enters the shift register after its data bit is used, so y is the key delayed. */
  y[0] = DELAY(key.phase[3], previous_key.phase[3]);
  for (int p = 1; p < 4; p++) {
    y[p] = key.phase[p - 1];
    dy[p] = DELAY(y[p], previous_key.phase[p - 1]);
  }
  split(out->lanes, (halves){m[0] ^ m[1], m[2] ^ m[3]}, (halves){y[0], y[2]}, dy[2]);
  split(out->lanes + 3, (halves){m[1], m[3]}, (halves){y[0] ^ y[1], y[2] ^ y[3]}, dy[2] ^ dy[3]);
  split(out->lanes + 6, (halves){m[0], m[2]}, (halves){y[0] ^ dy[3], y[2] ^ y[1]}, dy[2] ^ dy[1]);
}

/* Undoes a split, for the low 16 bits of its three sums. Odd delays give the even bits. */
ALWAYS_INLINE uint32_t join(uint32_t both, uint32_t even_delays, uint32_t odd_delays) {
  return zip(pack(both ^ odd_delays, both ^ even_delays));
}

void authenticator_start(authenticator *a, generator *g) {
  for (int i = 0; i < 2; i++) a->accumulator[i] = grain_clock32(g);

  /* The shift register is the end of the key of a group before the first, which has no data. */
  uint32_t key[4] = {0};
  for (int i = 2; i < 4; i++) key[i] = grain_clock32(g);
  const phases zero = {{0}};
  a->previous_key = to_phases(key);
  split_twice(a->groups, zero, a->previous_key, zero);
}

void authenticator_update(authenticator *a, const uint32_t *data, const uint32_t *key,
                          size_t count) {
  phases previous_key = a->previous_key;
  for (size_t i = 0; i < count; i++) {
    const phases current_key = to_phases(key + 4 * i);
    split_twice(&a->groups[1 + i], to_phases(data + 4 * i), current_key, previous_key);
    previous_key = current_key;
  }
  a->previous_key = previous_key;

  uint32_t sums[LANES], half[3];
  grain_correlate(a->groups, a->groups + count, sums);
  for (int i = 0; i < LANES; i++) a->groups[0].lanes[i] = a->groups[count].lanes[i];
  for (int i = 0; i < 3; i++) half[i] = join(sums[3 * i], sums[3 * i + 1], sums[3 * i + 2]);
  a->accumulator[0] ^= join(half[0], half[1], half[2]);
  a->accumulator[1] ^= join(half[0] >> 16, half[1] >> 16, half[2] >> 16);
}
