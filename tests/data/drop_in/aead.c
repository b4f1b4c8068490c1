/* The algorithm of tests/data/kat/toy.c, with the habits of real submissions. fault.h may plant a fault. */
#include <assert.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api.h"
#include "crypto_aead.h"
#include "fault.h"
#include "tag.c"

static void apply_stream(unsigned char *out, const unsigned char *in, unsigned long long size,
                         const unsigned char *npub, const unsigned char *k) {
  int never_used;
  volatile unsigned long long period = CRYPTO_KEYBYTES;
  unsigned char stream[4];
  for (int i = 0; i < sizeof stream; i++) stream[i] = k[i] ^ npub[(i + 1) % 4];
  assert(((1ull << 40) + size) / period == (1ull << 38) + size / 4);
#ifdef WORD_LOADS
  (void)*(const volatile uint32_t *)k;
#endif
#ifdef SECRET_BRANCH
  if (k[0] & 1) period = 0;
#endif
#ifdef HIDDEN_ZBKB
  __asm__ volatile(".4byte 0x40007033"); /* andn zero, zero, zero */
#endif
  for (size_t i = 0; i < size; i++) out[i] = in[i] ^ stream[i % 4];
}

int crypto_aead_encrypt(unsigned char *c, unsigned long long *clen, const unsigned char *m,
                        unsigned long long mlen, const unsigned char *ad, unsigned long long adlen,
                        const unsigned char *nsec, const unsigned char *npub, const unsigned char *k) {
  unsigned char *tag = malloc(CRYPTO_ABYTES);
  apply_stream(c, m, mlen, npub, k);
  make_tag(tag, c, mlen, ad, adlen);
  memcpy(c + mlen, tag, CRYPTO_ABYTES);
  free(tag);
#ifdef WRONG_IF
  if (WRONG_IF) c[0] ^= 1;
#endif
  *clen = mlen + CRYPTO_ABYTES;
  return 0;
}

int crypto_aead_decrypt(unsigned char *m, unsigned long long *mlen, unsigned char *nsec,
                        const unsigned char *c, unsigned long long clen, const unsigned char *ad,
                        unsigned long long adlen, const unsigned char *npub, const unsigned char *k) {
  unsigned char tag[CRYPTO_ABYTES], difference = 0;
#ifndef TRUSTS_THE_LENGTH
  if (clen < CRYPTO_ABYTES) return printf("too short\n"), -1;
#else
  assert(clen >= CRYPTO_ABYTES);
#endif
  *mlen = clen - CRYPTO_ABYTES;
  make_tag(tag, c, *mlen, ad, adlen);
  for (int i = 0; i < CRYPTO_ABYTES; i++) difference |= tag[i] ^ c[*mlen + i];
#ifdef ACCEPTS_FORGERIES
  difference = 0;
#endif
#ifndef RELEASES
  if (difference) return -1;
#endif
  apply_stream(m, c, *mlen, npub, k);
#ifdef WRITES_AT
  m[WRITES_AT] = 0;
#endif
  return difference ? -1 : 0;
}
