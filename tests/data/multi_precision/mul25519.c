/* Multiplication modulo 2^255 - 19 in 32-bit limbs. DROP_CARRY plants a fault that needs the reduced
 * product to land within 2^11 of 2^256, which random factors do about once in 2^245. */
#include <stdint.h>
#include <string.h>

#include "isecheck_measure.h"

static uint32_t add_small(uint32_t a[8], uint32_t small) {
    uint64_t carry = small;
    for (int i = 0; i < 8; i++, carry >>= 32) a[i] = (uint32_t)(carry += a[i]);
    return (uint32_t)carry;
}

void multiply(uint32_t out[8], const uint32_t a[8], const uint32_t b[8]) {
    uint32_t wide[16] = {0};
    uint64_t carry;
    for (int i = 0; i < 8; i++) {
        carry = 0;
        for (int j = 0; j < 8; j++, carry >>= 32) {
            wide[i + j] = (uint32_t)(carry += (uint64_t)a[j] * b[i] + wide[i + j]);
        }
        wide[i + 8] = (uint32_t)carry;
    }
    carry = 0;
    for (int i = 0; i < 8; i++, carry >>= 32) out[i] = (uint32_t)(carry += 38ull * wide[i + 8] + wide[i]);
    out[0] += 38 * (add_small(out, 38 * (uint32_t)carry) & !DROP_CARRY);
}

void x25519_mul_bytes(uint8_t *out, const uint8_t *in) {
    uint32_t factors[16], product[8], trial[8];
    memcpy(factors, in, sizeof factors);
    ISECHECK_MEASURE(multiply, product, factors, factors + 8);
    const uint32_t wrapped = 19 * (product[7] >> 31);
    product[7] &= INT32_MAX;
    memcpy(trial, product, sizeof trial);
    add_small(trial, wrapped + 19);
    add_small(product, wrapped + 19 * (trial[7] >> 31));
    product[7] &= INT32_MAX;
    memcpy(out, product, sizeof product);
}
