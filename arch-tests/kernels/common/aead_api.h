/* The two AEAD entry points, for a mode that is one pass in either direction.
 * The including file defines TAG_WORDS first, and then run_aead. */
#ifndef KERNELS_AEAD_API_H
#define KERNELS_AEAD_API_H

#include "blocks.h"
#include "crypto_api.h"
#include "tag.h"

/* Turns `size` bytes of `in` into `out`, and computes the tag. */
ALWAYS_INLINE void run_aead(direction way, uint32_t tag[TAG_WORDS], uint8_t *out, const uint8_t *in,
                            size_t size, const uint8_t *ad, size_t ad_size, const uint8_t *nonce,
                            const uint8_t *key);

int crypto_aead_encrypt(unsigned char *c, unsigned long long *clen, const unsigned char *m,
                        unsigned long long mlen, const unsigned char *ad, unsigned long long adlen,
                        const unsigned char *nsec, const unsigned char *npub,
                        const unsigned char *k) {
  (void)nsec;
  uint32_t tag[TAG_WORDS];
  *clen = mlen + sizeof tag;
  run_aead(ENCRYPT, tag, c, m, (size_t)mlen, ad, (size_t)adlen, npub, k);
  write_block(c + mlen, sizeof tag, tag, TAG_WORDS);
  return 0;
}

int crypto_aead_decrypt(unsigned char *m, unsigned long long *mlen, unsigned char *nsec,
                        const unsigned char *c, unsigned long long clen, const unsigned char *ad,
                        unsigned long long adlen, const unsigned char *npub,
                        const unsigned char *k) {
  (void)nsec;
  uint32_t tag[TAG_WORDS];
  if (clen < sizeof tag) return reject_truncated(mlen);
  const size_t size = (size_t)clen - sizeof tag;
  run_aead(DECRYPT, tag, m, c, size, ad, (size_t)adlen, npub, k);
  return release_plaintext(m, mlen, size, tag_mask(tag, c + size, TAG_WORDS));
}

#endif
