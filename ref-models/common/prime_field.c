/* An element holds its value times 2^512, modulo p, so that a product is reduced by halving. */
#include "prime_field.h"

#include <string.h>

#include "bytes.h"

static const element ZERO;
static element p, one;
/* -1/p modulo 2^32 */
static uint32_t minus_inverse;

/* a += b modulo 2^512 */
static void add_words(element *a, const element *b) {
    uint64_t carry = 0;
    for (int i = 0; i < FIELD_WORDS; i++, carry >>= 32) {
        carry += (uint64_t)a->word[i] + b->word[i];
        a->word[i] = (uint32_t)carry;
    }
}

element sub(element a, element b) {
    uint64_t borrow = 0;
    for (int i = 0; i < FIELD_WORDS; i++) {
        const uint64_t difference = (uint64_t)a.word[i] - b.word[i] - borrow;
        a.word[i] = (uint32_t)difference;
        borrow = difference >> 63;
    }
    if (borrow) add_words(&a, &p);
    return a;
}

element add(element a, element b) {
    add_words(&a, &b);
    return sub(a, p);
}

/* total += a * factor, where `total` is long enough for the result. */
static void add_multiple(uint32_t *total, const element *a, uint32_t factor) {
    uint64_t carry = 0;
    for (int i = 0; i < FIELD_WORDS; i++, carry >>= 32) {
        carry += (uint64_t)a->word[i] * factor + *total;
        *total++ = (uint32_t)carry;
    }
    for (; carry; carry >>= 32) {
        carry += *total;
        *total++ = (uint32_t)carry;
    }
}

/* Montgomery's method: add the multiple of p that clears the low half of the product. */
element mul(element a, element b) {
    uint32_t total[2 * FIELD_WORDS] = {0};
    for (int i = 0; i < FIELD_WORDS; i++) add_multiple(total + i, &a, b.word[i]);
    for (int i = 0; i < FIELD_WORDS; i++) add_multiple(total + i, &p, total[i] * minus_inverse);
    memcpy(a.word, total + FIELD_WORDS, sizeof a.word);
    return sub(a, p);
}

element square(element a) { return mul(a, a); }

void field_select(const uint8_t prime[FIELD_BYTES]) {
    for (int i = 0; i < FIELD_WORDS; i++) p.word[i] = load32_le(prime + 4 * i);
    /* Each of Newton's steps doubles the number of right bits. */
    minus_inverse = 1;
    for (int i = 0; i < 5; i++) minus_inverse *= 2 + minus_inverse * p.word[0];
    one = (element){{1}};
    for (int i = 0; i < 512; i++) one = add(one, one);
}

element from_bytes(const uint8_t *bytes, size_t count) {
    element a = ZERO;
    for (size_t bit = 8 * count; bit--;) {
        a = add(a, a);
        if (bytes[bit / 8] >> bit % 8 & 1) a = add(a, one);
    }
    return a;
}

element from_integer(uint64_t n) {
    uint8_t bytes[8];
    store64_le(bytes, n);
    return from_bytes(bytes, sizeof bytes);
}

void to_bytes(uint8_t *bytes, size_t count, element a) {
    a = mul(a, (element){{1}});
    for (size_t i = 0; i < count; i++) bytes[i] = (uint8_t)(a.word[i / 4] >> 8 * (i % 4));
}

bool is_zero(element a) { return memcmp(a.word, ZERO.word, sizeof a.word) == 0; }

/* a^floor(exponent / 2^shift), where the words of the exponent are a plain integer. */
static element power(element a, element exponent, int shift) {
    element result = one;
    for (int bit = 511; bit >= shift; bit--) {
        result = square(result);
        if (exponent.word[bit / 32] >> bit % 32 & 1) result = mul(result, a);
    }
    return result;
}

element invert(element a) { return power(a, sub(p, (element){{2}}), 0); }

int legendre(element a) { return is_zero(a) ? 0 : is_zero(sub(power(a, p, 1), one)) ? 1 : -1; }
