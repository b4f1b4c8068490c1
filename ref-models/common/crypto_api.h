/* The NIST/SUPERCOP entry points. Each algorithm defines those of its kind.
 *
 * All return 0 on success. A pointer whose length is 0 may be NULL, and nsec is ignored. The
 * message and the ciphertext may start at the same address, but must not overlap otherwise. */
#ifndef REF_CRYPTO_API_H
#define REF_CRYPTO_API_H

/* Writes the ciphertext and then the tag to c, and their total length to *clen. */
int crypto_aead_encrypt(unsigned char *c, unsigned long long *clen,
                        const unsigned char *m, unsigned long long mlen,
                        const unsigned char *ad, unsigned long long adlen,
                        const unsigned char *nsec, const unsigned char *npub,
                        const unsigned char *k);

/* Returns -1 and sets *mlen to 0 if c is shorter than a tag or its tag is wrong. The bytes of m
 * that would have held the message are then zero. */
int crypto_aead_decrypt(unsigned char *m, unsigned long long *mlen, unsigned char *nsec,
                        const unsigned char *c, unsigned long long clen,
                        const unsigned char *ad, unsigned long long adlen,
                        const unsigned char *npub, const unsigned char *k);

int crypto_hash(unsigned char *out, const unsigned char *in, unsigned long long inlen);

int crypto_xof(unsigned char *out, unsigned long long outlen,
               const unsigned char *in, unsigned long long inlen);

/* Returns -1 and writes nothing if the customisation string cs is longer than the algorithm
 * allows. */
int crypto_cxof(unsigned char *out, unsigned long long outlen,
                const unsigned char *in, unsigned long long inlen,
                const unsigned char *cs, unsigned long long cslen);

#endif
