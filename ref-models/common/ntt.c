#include "ntt.h"

void read_polynomial(const ring *r, int64_t f[N], const uint8_t *in) {
    for (unsigned i = 0; i < N; i++) {
        f[i] = 0;
        for (unsigned k = 0; k < r->bytes; k++) f[i] += (int64_t)*in++ << 8 * k;
    }
}

void write_polynomial(const ring *r, uint8_t *out, const int64_t f[N]) {
    for (unsigned i = 0; i < N; i++) {
        const int64_t residue = (f[i] % r->q + r->q) % r->q;
        for (unsigned k = 0; k < r->bytes; k++) *out++ = (uint8_t)(residue >> 8 * k);
    }
}

unsigned bit_reverse(const ring *r, unsigned k) {
    unsigned reversed = 0;
    for (unsigned bit = 0; bit < r->layers; bit++) reversed = 2 * reversed + (k >> bit & 1);
    return reversed;
}

int64_t root_power(const ring *r, unsigned exponent) {
    int64_t power = 1;
    for (int64_t square = r->root; exponent; exponent /= 2, square = square * square % r->q) {
        if (exponent % 2) power = power * square % r->q;
    }
    return power;
}

void ntt(const ring *r, uint8_t *out, const uint8_t *in) {
    int64_t f[N];
    unsigned k = 1;
    read_polynomial(r, f, in);
    for (unsigned len = N / 2; len >= (unsigned)N >> r->layers; len /= 2) {
        for (unsigned start = 0; start < N; start += 2 * len) {
            const int64_t zeta = root_power(r, bit_reverse(r, k++));
            for (unsigned j = start; j < start + len; j++) {
                const int64_t t = zeta * f[j + len] % r->q;
                f[j + len] = (f[j] - t) % r->q;
                f[j] = (f[j] + t) % r->q;
            }
        }
    }
    write_polynomial(r, out, f);
}

void inverse_ntt(const ring *r, uint8_t *out, const uint8_t *in) {
    int64_t f[N];
    unsigned k = 1u << r->layers;
    read_polynomial(r, f, in);
    for (unsigned len = (unsigned)N >> r->layers; len < N; len *= 2) {
        for (unsigned start = 0; start < N; start += 2 * len) {
            const int64_t zeta = root_power(r, bit_reverse(r, --k));
            for (unsigned j = start; j < start + len; j++) {
                const int64_t t = f[j];
                f[j] = (t + f[j + len]) % r->q;
                f[j + len] = zeta * (f[j + len] - t) % r->q;
            }
        }
    }
    for (unsigned j = 0; j < N; j++) f[j] *= r->scale;
    write_polynomial(r, out, f);
}
