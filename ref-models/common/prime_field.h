/* Arithmetic modulo an odd prime below 2^511, for clarity: nothing here runs in constant time.
 * Numbers in bytes are little-endian. */
#ifndef REF_PRIME_FIELD_H
#define REF_PRIME_FIELD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define FIELD_BYTES 64
#define FIELD_WORDS 16

typedef struct {
    uint32_t word[FIELD_WORDS];
} element;

/* Sets the prime for all that follows. */
void field_select(const uint8_t prime[FIELD_BYTES]);

/* Both take any number, and reduce it. */
element from_bytes(const uint8_t *bytes, size_t count);
element from_integer(uint64_t n);
/* The first `count` bytes of the value below the prime. */
void to_bytes(uint8_t *bytes, size_t count, element a);

element add(element a, element b);
element sub(element a, element b);
element mul(element a, element b);
element square(element a);
/* The inverse of 0 is 0. */
element invert(element a);

bool is_zero(element a);
/* 1 for a square, -1 for a number that is not one, and 0 for 0. */
int legendre(element a);

#endif
