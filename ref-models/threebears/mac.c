/* Arithmetic modulo N = x^2 - x - 1, for x = 2^1560. A number is little-endian bytes. */
#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum { HALF = 195, BYTES = 2 * HALF, WIDE = 2 * BYTES + 1 };

/* Kernel. in: r, a and b, which need not be below N. out: r + a b / x, below N. */
void threebears_mac_bytes(uint8_t *out, const uint8_t *in);

/* total += factor * a * 256^at */
static void add_multiple(uint8_t total[WIDE], size_t at, const uint8_t *a, size_t bytes, unsigned factor) {
    unsigned carry = 0;
    for (size_t i = 0; at + i < WIDE && (i < bytes || carry); i++, carry >>= 8) {
        carry += total[at + i] + (i < bytes ? factor * a[i] : 0);
        total[at + i] = (uint8_t)carry;
    }
}

static void reduce(uint8_t total[WIDE]) {
    static const uint8_t ZERO[WIDE - BYTES], ONE = 1;
    uint8_t above[WIDE - BYTES], less[WIDE];
    /* x^2 = x + 1 */
    while (memcmp(total + BYTES, ZERO, sizeof ZERO) != 0) {
        memcpy(above, total + BYTES, sizeof above);
        memset(total + BYTES, 0, sizeof above);
        add_multiple(total, 0, above, sizeof above, 1);
        add_multiple(total, HALF, above, sizeof above, 1);
    }
    /* The sum with x + 1 reaches x^2 exactly if the total is N or more. */
    memcpy(less, total, WIDE);
    add_multiple(less, 0, &ONE, 1, 1);
    add_multiple(less, HALF, &ONE, 1, 1);
    if (less[BYTES]) memcpy(total, less, BYTES);
}

void threebears_mac_bytes(uint8_t *out, const uint8_t *in) {
    const uint8_t *r = in, *a = r + BYTES, *b = a + BYTES;
    uint8_t product[WIDE] = {0}, total[WIDE] = {0};
    for (size_t i = 0; i < BYTES; i++) add_multiple(product, i, a, BYTES, b[i]);
    reduce(product);
    /* The inverse of x is x - 1, all of whose bytes are 255. */
    for (size_t i = 0; i < HALF; i++) add_multiple(total, i, product, BYTES, 255);
    add_multiple(total, 0, r, BYTES, 1);
    reduce(total);
    memcpy(out, total, BYTES);
}
