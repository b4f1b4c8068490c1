/* The arithmetic on polynomials of FIPS 203. */
#include "../common/ntt.h"

/* Kernels. in: one polynomial, or two for the product. out: one. */
void mlkem_ntt_bytes(uint8_t *out, const uint8_t *in);
void mlkem_inverse_ntt_bytes(uint8_t *out, const uint8_t *in);
void mlkem_pointwise_bytes(uint8_t *out, const uint8_t *in);

static const ring RING = {.q = 3329, .root = 17, .layers = 7, .scale = 3303, .bytes = 2};

void mlkem_ntt_bytes(uint8_t *out, const uint8_t *in) { ntt(&RING, out, in); }

void mlkem_inverse_ntt_bytes(uint8_t *out, const uint8_t *in) { inverse_ntt(&RING, out, in); }

void mlkem_pointwise_bytes(uint8_t *out, const uint8_t *in) {
    int64_t f[N], g[N];
    read_polynomial(&RING, f, in);
    read_polynomial(&RING, g, in + N * RING.bytes);
    for (unsigned i = 0; i < N / 2; i++) {
        const int64_t a0 = f[2 * i], a1 = f[2 * i + 1], b0 = g[2 * i], b1 = g[2 * i + 1];
        const int64_t gamma = root_power(&RING, 2 * bit_reverse(&RING, i) + 1);
        f[2 * i] = a0 * b0 + a1 * b1 * gamma;
        f[2 * i + 1] = a0 * b1 + a1 * b0;
    }
    write_polynomial(&RING, out, f);
}
