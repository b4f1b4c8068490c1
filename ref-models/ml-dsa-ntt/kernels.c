/* The arithmetic on polynomials of FIPS 204. */
#include "../common/ntt.h"

/* Kernels. in: one polynomial, or two for the product. out: one. */
void mldsa_ntt_bytes(uint8_t *out, const uint8_t *in);
void mldsa_inverse_ntt_bytes(uint8_t *out, const uint8_t *in);
void mldsa_pointwise_bytes(uint8_t *out, const uint8_t *in);

static const ring RING = {.q = 8380417, .root = 1753, .layers = 8, .scale = 8347681, .bytes = 4};

void mldsa_ntt_bytes(uint8_t *out, const uint8_t *in) { ntt(&RING, out, in); }

void mldsa_inverse_ntt_bytes(uint8_t *out, const uint8_t *in) { inverse_ntt(&RING, out, in); }

void mldsa_pointwise_bytes(uint8_t *out, const uint8_t *in) {
    int64_t f[N], g[N];
    read_polynomial(&RING, f, in);
    read_polynomial(&RING, g, in + N * RING.bytes);
    for (unsigned i = 0; i < N; i++) f[i] *= g[i];
    write_polynomial(&RING, out, f);
}
