/* An AEAD with no security, small enough to plant faults in. It builds for the host and the core. */
#include <stddef.h>
#include <stdint.h>

#include "crypto_api.h"

enum Fault {
  NONE,
  WRONG_AT_ONE_LENGTH,
  WRONG_PLAINTEXT,
  REJECTS_ALL,
  ACCEPTS_ALL,
  IGNORES_LAST_TAG_BYTE,
  IGNORES_ASSOCIATED_DATA,
  IGNORES_CIPHERTEXT,
  RELEASES_PLAINTEXT,
  OVERRUNS,
  CRASHES,
};

static const enum Fault fault = FAULT;

#define TAG_BYTES 4

static uint32_t absorb(uint32_t sum, const unsigned char *data, size_t size) {
  for (size_t i = 0; i < size; i++) sum = sum * 33 + data[i] + 1;
  return sum * 65599;
}

static uint32_t tag_of(const unsigned char *c, size_t size, const unsigned char *ad, size_t adlen) {
  const uint32_t sum = absorb(1, ad, fault == IGNORES_ASSOCIATED_DATA ? 0 : adlen);
  return absorb(sum, c, fault == IGNORES_CIPHERTEXT ? 0 : size);
}

int crypto_aead_encrypt(unsigned char *c, unsigned long long *clen, const unsigned char *m,
                        unsigned long long mlen, const unsigned char *ad, unsigned long long adlen,
                        const unsigned char *nsec, const unsigned char *npub, const unsigned char *k) {
  (void)nsec;
  for (size_t i = 0; i < mlen; i++) c[i] = m[i] ^ k[i % 4] ^ npub[(i + 1) % 4];
  const uint32_t tag = tag_of(c, mlen, ad, adlen);
  for (size_t i = 0; i < TAG_BYTES; i++) c[mlen + i] = (unsigned char)(tag >> 8 * i);
  if (mlen == 17 && adlen == 5) {
    if (fault == WRONG_AT_ONE_LENGTH) c[3] ^= 1;
    if (fault == OVERRUNS) c[mlen + TAG_BYTES] = 0;
    if (fault == CRASHES) __builtin_trap();
  }
  *clen = mlen + TAG_BYTES;
  return 0;
}

int crypto_aead_decrypt(unsigned char *m, unsigned long long *mlen, unsigned char *nsec,
                        const unsigned char *c, unsigned long long clen, const unsigned char *ad,
                        unsigned long long adlen, const unsigned char *npub, const unsigned char *k) {
  (void)nsec;
  *mlen = 0;
  if (clen < TAG_BYTES || fault == REJECTS_ALL) return -1;
  const size_t size = clen - TAG_BYTES;
  uint32_t difference = tag_of(c, size, ad, adlen);
  for (size_t i = 0; i < TAG_BYTES; i++) difference ^= (uint32_t)c[size + i] << 8 * i;
  if (fault == IGNORES_LAST_TAG_BYTE) difference <<= 8;
  if (fault == ACCEPTS_ALL) difference = 0;
  if (difference && fault != RELEASES_PLAINTEXT) return -1;
  for (size_t i = 0; i < size; i++) m[i] = c[i] ^ k[i % 4] ^ npub[(i + 1) % 4];
  if (fault == WRONG_PLAINTEXT && size == 32) m[31] ^= 0x80;
  if (difference) return -1;
  *mlen = size;
  return 0;
}
