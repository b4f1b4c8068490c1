#ifndef X25519_H
#define X25519_H

#include "field.h"

typedef struct {
    fe x, z;
} point;

/* (pair[0], pair[1]) becomes (2 pair[0], pair[0] + pair[1]), where u is x of their difference. */
void ladder_step(point pair[2], const fe *u);

void x25519(uint8_t out[32], const uint8_t scalar[32], const uint8_t u[32]);

#endif
