/* The field's constants, and what is built on the assembly. */
#include "field.h"

#include <string.h>

/* fp_minus_inverse is -1/p modulo 2^RADIX. */
#if RADIX == 64
const fp fp_modulus = {{
    0x1b81b90533c6c87b, 0xc2721bf457aca835, 0x516730cc1f0b4f25, 0xa7aac6c567f35507,
    0x5afbfcc69322c9cd, 0xb42d083aedc88c42, 0xfc8ab0d15e3e4c4a, 0x65b48e8f740f89bf,
}};
const fp fp_r_squared = {{
    0x36905b572ffc1724, 0x67086f4525f1f27d, 0x4faf3fbfd22370ca, 0x192ea214bcc584b1,
    0x5dae03ee2f5de3d0, 0x1e9248731776b371, 0xad5f166e20e4f52d, 0x4ed759aea6f3917e,
}};
const uint64_t fp_minus_inverse = 0x66c1301f632e294d;
#else
const fp fp_modulus = {{
    0x181b90533c6c87b, 0x10dfa2bd6541a8d, 0x03307c2d3c9709c, 0x0acfe6aa0ea2ce6, 0x1322c9cda7aac6c,
    0x0446212d7dfe634, 0x1312ad0b420ebb7, 0x17ff91561a2bc7c, 0x065b48e8f740f89,
}};
const fp fp_r_squared = {{
    0x1bc424d249c031f, 0x1b49bc860e8aac3, 0x126badaf56e1532, 0x057678275e950ed, 0x040f31d76dba340,
    0x00947f32e20cb28, 0x1bf517708246e52, 0x1757fb88e88d1b1, 0x00a3fbb0c3f9fa8,
}};
const uint64_t fp_minus_inverse = 0x0c1301f632e294d;
#endif

/* a^(exponent >> dropped), for an exponent of 511 bits. */
static void power(fp *out, const fp *a, const fp *exponent, unsigned dropped) {
    const fp base = *a;
    *out = base;
    for (unsigned bit = 510; bit-- > dropped;) {
        fp_sqr(out, out);
        if (exponent->limb[bit / RADIX] >> bit % RADIX & 1) fp_mul(out, out, &base);
    }
}

void fp_invert(fp *inverse, const fp *a) {
    fp exponent = fp_modulus;
    exponent.limb[0] -= 2;
    power(inverse, a, &exponent, 0);
}

bool fp_is_zero(const fp *a) {
    uint64_t any = 0;
    for (unsigned i = 0; i < LIMBS; i++) any |= a->limb[i];
    return !any;
}

bool fp_is_square(const fp *a) {
    fp symbol;
    power(&symbol, a, &fp_modulus, 1);
    fp_leave_form(&symbol);
    symbol.limb[0] >>= 1;
    return fp_is_zero(&symbol);
}

bool fp_is_reduced(const fp *a) {
    uint64_t below = 0, excess = 0;
    for (unsigned i = 0; i < LIMBS; i++) {
        below = opaque(a->limb[i] < fp_modulus.limb[i] + below);
        excess |= a->limb[i] & ~LIMB_MASK;
    }
    return below & opaque(!excess);
}

void limbs_from_bytes(fp *a, const uint8_t bytes[64]) {
    uint64_t words[8];
    memcpy(words, bytes, sizeof words);
    split_words(a->limb, LIMBS, words, 8);
}

void limbs_to_bytes(uint8_t bytes[64], const fp *a) {
    uint64_t words[8];
    join_limbs(words, 8, a->limb, LIMBS);
    memcpy(bytes, words, sizeof words);
}
