/* Products modulo x^653 - x - 1, by the schoolbook. Coefficients run from the constant one up. */
#include <stddef.h>
#include <stdint.h>

enum { P = 653, Q = 4621 };

/* Kernel. in: f, as 16-bit little-endian residues modulo Q, then g, as bytes that are each
 * coefficient plus 1. out: f g, as f. */
void sntrup_rq_mul_bytes(uint8_t *out, const uint8_t *in);

/* Kernel. in: f and g, as bytes that are residues modulo 3. out: f g, likewise. */
void sntrup_r3_mul_bytes(uint8_t *out, const uint8_t *in);

static void multiply(int32_t h[2 * P - 1], const int32_t f[P], const int32_t g[P], int32_t modulus) {
    for (size_t k = 0; k < 2 * P - 1; k++) h[k] = 0;
    for (size_t i = 0; i < P; i++) {
        for (size_t j = 0; j < P; j++) h[i + j] += f[i] * g[j];
    }
    /* x^P = x + 1 */
    for (size_t k = 2 * P - 2; k >= P; k--) {
        h[k - P] += h[k];
        h[k - P + 1] += h[k];
    }
    for (size_t k = 0; k < P; k++) h[k] = (h[k] % modulus + modulus) % modulus;
}

void sntrup_rq_mul_bytes(uint8_t *out, const uint8_t *in) {
    int32_t f[P], g[P], h[2 * P - 1];
    for (size_t i = 0; i < P; i++) {
        f[i] = in[2 * i] + 256 * in[2 * i + 1];
        g[i] = in[2 * P + i] - 1;
    }
    multiply(h, f, g, Q);
    for (size_t i = 0; i < P; i++) {
        out[2 * i] = (uint8_t)(h[i] % 256);
        out[2 * i + 1] = (uint8_t)(h[i] / 256);
    }
}

void sntrup_r3_mul_bytes(uint8_t *out, const uint8_t *in) {
    int32_t f[P], g[P], h[2 * P - 1];
    for (size_t i = 0; i < P; i++) {
        f[i] = in[i];
        g[i] = in[P + i];
    }
    multiply(h, f, g, 3);
    for (size_t i = 0; i < P; i++) out[i] = (uint8_t)h[i];
}
