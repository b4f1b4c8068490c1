/* Ascon's mode with the faults that the defines select. */
#define crypto_aead_encrypt honest_encrypt
#define crypto_aead_decrypt honest_decrypt
#include "aead.c"
#undef crypto_aead_encrypt
#undef crypto_aead_decrypt

static volatile uint8_t table[256];

__attribute__((noinline, unused)) static void leaky_helper(const unsigned char *k) {
#if defined SECRET_BRANCH
  if (k[3] & 4) table[0] = 1;
#elif defined SECRET_ADDRESS
  table[0] = table[k[3]];
#elif defined SECRET_DIVISION
  table[0] = (uint8_t)(0xfffffffful / ((uint32_t)k[3] << 20 | 1));
#endif
  (void)k;
}

/* Many faults in one build: the length of the associated data picks one. */
__attribute__((unused)) static void pick_fault(unsigned long which, unsigned char *c,
                                               unsigned long long *clen, const unsigned char *k) {
  static int armed;
  if (armed) c[0] ^= 1;
  if (which == 1) c[-1] = 0;
  if (which == 2) *(volatile unsigned char *)k ^= 1;
  if (which == 3) *clen -= 1;
  if (which == 4) __asm__ volatile("lw zero, 1(%0)" : : "r"(k));
  if (which == 5) for (;;) table[0]++;
  if (which == 6) __asm__ volatile(".4byte 0x3e00702b");
  armed = which == 7;
}

int crypto_aead_encrypt(unsigned char *c, unsigned long long *clen, const unsigned char *m,
                        unsigned long long mlen, const unsigned char *ad, unsigned long long adlen,
                        const unsigned char *nsec, const unsigned char *npub,
                        const unsigned char *k) {
  const int status = honest_encrypt(c, clen, m, mlen, ad, adlen, nsec, npub, k);
  leaky_helper(k);
#if defined ONE_LENGTH
  if (mlen == ONE_LENGTH) c[5] ^= 0x10;
#elif defined OVERRUN
  c[*clen] = 0;
#elif defined CLOBBER
  __asm__ volatile("li s9, 0");
#elif defined PICKED
  pick_fault((unsigned long)adlen, c, clen, k);
#endif
  return status;
}

int crypto_aead_decrypt(unsigned char *m, unsigned long long *mlen, unsigned char *nsec,
                        const unsigned char *c, unsigned long long clen, const unsigned char *ad,
                        unsigned long long adlen, const unsigned char *npub,
                        const unsigned char *k) {
#if defined IGNORED_TAG_BYTE || defined RELEASE || defined EARLY_EXIT
  uint32_t tag[TAG_WORDS];
  (void)nsec;
  if (clen < sizeof tag) return -1;
  const size_t size = (size_t)clen - sizeof tag;
  run_aead(DECRYPT, tag, m, c, size, ad, (size_t)adlen, npub, k);
#if defined IGNORED_TAG_BYTE
  ((uint8_t *)tag)[IGNORED_TAG_BYTE] = c[size + IGNORED_TAG_BYTE];
  return release_plaintext(m, mlen, size, tag_mask(tag, c + size, TAG_WORDS));
#elif defined RELEASE
  *mlen = size;
  return (int)~tag_mask(tag, c + size, TAG_WORDS);
#else
  return release_plaintext(m, mlen, size, __builtin_memcmp(tag, c + size, sizeof tag) ? 0 : ~0u);
#endif
#else
  return honest_decrypt(m, mlen, nsec, c, clen, ad, adlen, npub, k);
#endif
}
