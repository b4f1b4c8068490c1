/* The NIST/SUPERCOP entry points. An implementation defines those of its algorithm's kind.
 *
 * All return 0 on success. Buffers have any alignment, and an empty one may be NULL. The message
 * and the ciphertext may start at the same address. */
#ifndef ISECHECK_CRYPTO_API_H
#define ISECHECK_CRYPTO_API_H

int crypto_aead_encrypt(unsigned char *c, unsigned long long *clen, const unsigned char *m,
                        unsigned long long mlen, const unsigned char *ad, unsigned long long adlen,
                        const unsigned char *nsec, const unsigned char *npub,
                        const unsigned char *k);

/* Returns -1 for a forgery, and then leaves m zeroed or untouched. */
int crypto_aead_decrypt(unsigned char *m, unsigned long long *mlen, unsigned char *nsec,
                        const unsigned char *c, unsigned long long clen, const unsigned char *ad,
                        unsigned long long adlen, const unsigned char *npub,
                        const unsigned char *k);

int crypto_hash(unsigned char *out, const unsigned char *in, unsigned long long inlen);

int crypto_xof(unsigned char *out, unsigned long long outlen, const unsigned char *in,
               unsigned long long inlen);

/* Returns -1 if the algorithm allows no customisation string of that length. */
int crypto_cxof(unsigned char *out, unsigned long long outlen, const unsigned char *in,
                unsigned long long inlen, const unsigned char *cs, unsigned long long cslen);

#endif
