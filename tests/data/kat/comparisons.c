/* An AEAD with no security and a 16-byte tag. FLAW, in api.h, chooses how it compares tags. */
#include <stdint.h>
#include <string.h>

#include "api.h"

enum Flaw {
  NONE,
  XOR_OF_BYTES,
  XOR_OF_64_BIT_WORDS,
  XOR_OF_ROTATED_WORDS,
  XOR_OF_TWO_BYTES,
  SUM_OF_BYTES,
  SUM_OF_BIG_ENDIAN_16_BIT_WORDS,
  SUM_OF_32_BIT_WORDS,
  WIDE_SUM_OF_SIGNED_BYTES,
  WIDE_SUM_OF_SIGNED_WORDS,
  WIDE_SUM_OF_SUBTRACTED_BYTES,
  WIDE_SUM_OF_SUBTRACTED_WORDS,
  WIDE_SUM_OF_SUBTRACTED_BIG_ENDIAN_WORDS,
  AND_OF_BYTES,
  STOPS_AT_ZERO,
  TRUNCATED_ACCUMULATOR,
  IGNORES_ONE_BIT,
  FIRST_HALF_ONLY,
};

static uint64_t little(const uint8_t *bytes, int size) {
  uint64_t word = 0;
  while (size--) word = word << 8 | bytes[size];
  return word;
}

static uint64_t big(const uint8_t *bytes, int size) {
  uint64_t word = 0;
  for (int i = 0; i < size; i++) word = word << 8 | bytes[i];
  return word;
}

static int differ(const uint8_t *a, const uint8_t *b) {
  uint8_t x[16];
  uint64_t d = 0;
  for (int i = 0; i < 16; i++) x[i] = a[i] ^ b[i];
#define EACH(size) for (int i = 0; i < 16; i += size)
  switch ((enum Flaw)FLAW) {
    case NONE: EACH(1) d |= x[i]; break;
    case XOR_OF_BYTES: EACH(1) d ^= x[i]; break;
    case XOR_OF_64_BIT_WORDS: EACH(8) d ^= little(x + i, 8); break;
    case XOR_OF_ROTATED_WORDS: EACH(8) d = (d << 3 | d >> 61) ^ little(x + i, 8); break;
    case XOR_OF_TWO_BYTES: d = x[5] ^ x[14]; EACH(1) d |= i == 5 || i == 14 ? 0 : x[i]; break;
    case SUM_OF_BYTES: EACH(1) d = (uint8_t)(d + x[i]); break;
    case SUM_OF_BIG_ENDIAN_16_BIT_WORDS: EACH(2) d = (uint16_t)(d + big(x + i, 2)); break;
    case SUM_OF_32_BIT_WORDS: EACH(4) d = (uint32_t)(d + little(x + i, 4)); break;
    case WIDE_SUM_OF_SIGNED_BYTES: EACH(1) d += (int8_t)x[i]; break;
    case WIDE_SUM_OF_SIGNED_WORDS: EACH(4) d += (int32_t)little(x + i, 4); break;
    case WIDE_SUM_OF_SUBTRACTED_BYTES: EACH(1) d += a[i] - b[i]; break;
    case WIDE_SUM_OF_SUBTRACTED_WORDS: EACH(4) d += little(a + i, 4) - little(b + i, 4); break;
    case WIDE_SUM_OF_SUBTRACTED_BIG_ENDIAN_WORDS: EACH(4) d += big(a + i, 4) - big(b + i, 4); break;
    case AND_OF_BYTES: d = 0xff; EACH(1) d &= x[i]; break;
    case STOPS_AT_ZERO: EACH(1) { d |= x[i]; if (!a[i]) break; } break;
    case TRUNCATED_ACCUMULATOR: EACH(8) d = (uint32_t)(d | little(x + i, 8)); break;
    case IGNORES_ONE_BIT: x[9] &= 0xef; EACH(1) d |= x[i]; break;
    case FIRST_HALF_ONLY: d = little(x, 8); break;
  }
  return d != 0;
}

static uint32_t absorb(uint32_t state, const uint8_t *data, size_t size) {
  for (size_t i = 0; i < size; i++) state = (state ^ state >> 15 ^ data[i]) * 0x9e3779b1u;
  return state + (uint32_t)size;
}

static void make_tag(uint8_t *tag, const uint8_t *c, size_t size, const uint8_t *ad, size_t adlen,
                     const uint8_t *npub, const uint8_t *k) {
  uint32_t state = absorb(absorb(absorb(absorb(1, k, 4), npub, 4), ad, adlen), c, size);
  for (int i = 0; i < 16; i++) tag[i] = (uint8_t)((state = absorb(state, k, 1)) >> 24);
}

int crypto_aead_encrypt(unsigned char *c, unsigned long long *clen, const unsigned char *m,
                        unsigned long long mlen, const unsigned char *ad, unsigned long long adlen,
                        const unsigned char *nsec, const unsigned char *npub, const unsigned char *k) {
  (void)nsec;
  for (size_t i = 0; i < mlen; i++) c[i] = m[i] ^ k[i % 4];
  make_tag(c + mlen, c, mlen, ad, adlen, npub, k);
  *clen = mlen + 16;
  return 0;
}

int crypto_aead_decrypt(unsigned char *m, unsigned long long *mlen, unsigned char *nsec,
                        const unsigned char *c, unsigned long long clen, const unsigned char *ad,
                        unsigned long long adlen, const unsigned char *npub, const unsigned char *k) {
  uint8_t tag[16];
  (void)nsec;
  if (clen < 16) return -1;
  *mlen = clen - 16;
  make_tag(tag, c, *mlen, ad, adlen, npub, k);
  if (differ(tag, c + *mlen)) return -1;
  for (size_t i = 0; i < *mlen; i++) m[i] = c[i] ^ k[i % 4];
  return 0;
}
