/* The number-theoretic transform, which FIPS 203 and 204 give in the same form. A polynomial is N
 * little-endian coefficients, from the constant one up. */
#ifndef REF_NTT_H
#define REF_NTT_H

#include <stdint.h>

enum { N = 256 };

typedef struct {
    /* The root is the standards' zeta, and the scale is the inverse of 2^layers. */
    int64_t q, root, scale;
    unsigned layers, bytes;
} ring;

void read_polynomial(const ring *r, int64_t f[N], const uint8_t *in);
/* Writes the residues from 0 to q - 1. */
void write_polynomial(const ring *r, uint8_t *out, const int64_t f[N]);

/* Of a number with as many bits as there are layers. */
unsigned bit_reverse(const ring *r, unsigned k);
int64_t root_power(const ring *r, unsigned exponent);

void ntt(const ring *r, uint8_t *out, const uint8_t *in);
void inverse_ntt(const ring *r, uint8_t *out, const uint8_t *in);

#endif
