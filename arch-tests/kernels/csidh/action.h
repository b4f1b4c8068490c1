#ifndef CSIDH_ACTION_H
#define CSIDH_ACTION_H

#include <stdbool.h>
#include <stdint.h>

#define PRIME_COUNT 74

/* Validates the curve `in`, and applies the ideal with these exponents to it. Its time depends on them.
 * Returns false, and leaves `out` alone, unless the curve is supersingular. */
bool csidh(uint8_t out[64], const uint8_t in[64], const int8_t exponents[PRIME_COUNT]);

#endif
