/* Products in F_p(i), where i^2 = -1 and p = 2^250 3^159 - 1. An element is its real part and then
 * its imaginary part, each of 64 little-endian bytes. */
#include "../common/prime_field.h"

/* Kernels. in: a and b, or a alone. out: a b / 2^510, or a^2 / 2^510, with both parts below p. */
void sike_fp2_mul_bytes(uint8_t *out, const uint8_t *in);
void sike_fp2_sqr_bytes(uint8_t *out, const uint8_t *in);

static const uint8_t PRIME[FIELD_BYTES] = {
    0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff,
    0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xab,
    0xa0, 0xe7, 0x11, 0x22, 0xda, 0x5b, 0x08, 0x13, 0xaf, 0x7d, 0x7e, 0x7b, 0xc8, 0xf6, 0x9b, 0x1b,
    0xd0, 0xa4, 0x77, 0xda, 0xbd, 0xc6, 0x45, 0x60, 0x1e, 0x1e, 0x81, 0x41, 0xf5, 0x66, 0x40, 0x00,
};

static void multiply(uint8_t *out, const uint8_t *a, const uint8_t *b) {
    static const uint8_t RADIX[FIELD_BYTES] = {[510 / 8] = 1 << 510 % 8};
    field_select(PRIME);
    const element a0 = from_bytes(a, FIELD_BYTES), a1 = from_bytes(a + FIELD_BYTES, FIELD_BYTES);
    const element b0 = from_bytes(b, FIELD_BYTES), b1 = from_bytes(b + FIELD_BYTES, FIELD_BYTES);
    const element scale = invert(from_bytes(RADIX, FIELD_BYTES));
    to_bytes(out, FIELD_BYTES, mul(sub(mul(a0, b0), mul(a1, b1)), scale));
    to_bytes(out + FIELD_BYTES, FIELD_BYTES, mul(add(mul(a0, b1), mul(a1, b0)), scale));
}

void sike_fp2_mul_bytes(uint8_t *out, const uint8_t *in) { multiply(out, in, in + 2 * FIELD_BYTES); }

void sike_fp2_sqr_bytes(uint8_t *out, const uint8_t *in) { multiply(out, in, in); }
