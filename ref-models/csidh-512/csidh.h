/* CSIDH-512, from Castryck, Lange, Martindale, Panny and Renes, "CSIDH: An Efficient Post-Quantum
 * Commutative Group Action". */
#ifndef REF_CSIDH_H
#define REF_CSIDH_H

#include "../common/prime_field.h"

#define PRIME_COUNT 74

/* x = X/Z. The point at infinity has Z = 0. */
typedef struct {
    element X, Z;
} point;

/* y^2 = x^3 + (A/C) x^2 + x */
typedef struct {
    element A, C;
} curve;

/* Selects p = 4 l_1 ... l_74 - 1. Call it first. */
void csidh_select_prime(void);

point doubled(point P, curve E);
point added(point P, point Q, point P_minus_Q);

bool is_supersingular(element A);
/* The coefficient of the curve to which the ideal with these exponents takes a supersingular one. */
element group_action(element A, const int exponents[PRIME_COUNT]);

#endif
