#include "csidh.h"

static unsigned primes[PRIME_COUNT];

void csidh_select_prime(void) {
    /* The 73 smallest odd primes, and 587. */
    for (unsigned n = 3, found = 0; found < PRIME_COUNT - 1; n += 2) {
        unsigned divisor = 3;
        while (n % divisor) divisor += 2;
        if (divisor == n) primes[found++] = n;
    }
    primes[PRIME_COUNT - 1] = 587;

    uint8_t p[FIELD_BYTES] = {4};
    for (int i = 0; i < PRIME_COUNT; i++) {
        for (unsigned at = 0, carry = 0; at < FIELD_BYTES; at++, carry >>= 8) {
            carry += p[at] * primes[i];
            p[at] = (uint8_t)carry;
        }
    }
    p[0] -= 1;
    field_select(p);
}

static element twice(element a) { return add(a, a); }
static element times_four(element a) { return twice(twice(a)); }

/* (4C (X^2 - Z^2)^2 : 16XZ (CX^2 + AXZ + CZ^2)) */
point doubled(point P, curve E) {
    const element XX = square(P.X), ZZ = square(P.Z), XZ = mul(P.X, P.Z);
    const element quadratic = add(mul(E.C, add(XX, ZZ)), mul(E.A, XZ));
    return (point){times_four(mul(E.C, square(sub(XX, ZZ)))), times_four(times_four(mul(XZ, quadratic)))};
}

/* (4 Z_d (X_P X_Q - Z_P Z_Q)^2 : 4 X_d (X_P Z_Q - Z_P X_Q)^2), where d is P - Q */
point added(point P, point Q, point P_minus_Q) {
    const element like = sub(mul(P.X, Q.X), mul(P.Z, Q.Z)), unlike = sub(mul(P.X, Q.Z), mul(P.Z, Q.X));
    return (point){times_four(mul(P_minus_Q.Z, square(like))), times_four(mul(P_minus_Q.X, square(unlike)))};
}

/* ([k]P, [k + 1]P), for k of at least 1 */
static void ladder(point pair[2], unsigned k, point P, curve E) {
    if (k == 1) {
        pair[0] = P;
        pair[1] = doubled(P, E);
        return;
    }
    ladder(pair, k / 2, P, E);
    const point sum = added(pair[0], pair[1], P);
    pair[k % 2] = doubled(pair[k % 2], E);
    pair[1 - k % 2] = sum;
}

static point multiple(unsigned k, point P, curve E) {
    point pair[2];
    ladder(pair, k, P, E);
    return pair[0];
}

/* Algorithm 1 of the paper: look for a point whose order divides p + 1 and exceeds 4 sqrt(p). */
bool is_supersingular(element A) {
    const curve E = {A, from_integer(1)};
    if (is_zero(sub(square(A), from_integer(4)))) return false;
    for (uint64_t x = 2;; x++) {
        point P = multiple(4, (point){from_integer(x), E.C}, E);
        double order = 1;
        for (int i = PRIME_COUNT - 1; i >= 0; i--) {
            point Q = P;
            for (int j = 0; j < i; j++) Q = multiple(primes[j], Q, E);
            P = multiple(primes[i], P, E);
            if (is_zero(Q.Z)) continue;
            /* x = 0 has order 2, and the ladder does not work on it. */
            if (is_zero(Q.X) || !is_zero(multiple(primes[i], Q, E).Z)) return false;
            if ((order *= primes[i]) > 0x1p258) return true;
        }
    }
}

/* The isogeny with the kernel <R> of odd order l. With x_i for the x of [i]R, and i up to (l - 1)/2:
 *   A' = (A - 6 sum (x_i - 1/x_i)) prod x_i^2    and    x' = x prod ((x x_i - 1)/(x - x_i))^2 */
static void apply_isogeny(curve *E, point *P, point R, unsigned l) {
    const element one = from_integer(1);
    point sum = {from_integer(0), one}, product = {one, one}, image = *P, before = R, K = R;
    for (unsigned i = 1; i <= l / 2; i++) {
        const element XZ = mul(K.X, K.Z), XX = square(K.X), ZZ = square(K.Z);
        sum = (point){add(mul(sum.X, XZ), mul(sum.Z, sub(XX, ZZ))), mul(sum.Z, XZ)};
        product = (point){mul(product.X, XX), mul(product.Z, ZZ)};
        image.X = mul(image.X, square(sub(mul(P->X, K.X), mul(P->Z, K.Z))));
        image.Z = mul(image.Z, square(sub(mul(P->X, K.Z), mul(P->Z, K.X))));
        const point next = i == 1 ? doubled(R, *E) : added(K, R, before);
        before = K;
        K = next;
    }
    const element shifted = sub(mul(E->A, sum.Z), mul(from_integer(6), mul(E->C, sum.X)));
    *E = (curve){mul(shifted, product.X), mul(mul(E->C, sum.Z), product.Z)};
    *P = image;
}

/* Algorithm 2 of the paper. The result does not depend on the points, so they need not be random. */
element group_action(element A, const int exponents[PRIME_COUNT]) {
    int e[PRIME_COUNT], steps = 0;
    for (int i = 0; i < PRIME_COUNT; i++) {
        e[i] = exponents[i];
        steps += e[i] < 0 ? -e[i] : e[i];
    }
    for (uint64_t n = 2; steps; n++) {
        const element x = from_integer(n), one = from_integer(1);
        const int s = legendre(mul(x, add(mul(x, add(x, A)), one)));
        curve E = {A, one};
        point Q = multiple(4, (point){x, one}, E);
        for (int i = 0; i < PRIME_COUNT; i++) {
            if (e[i] * s <= 0) Q = multiple(primes[i], Q, E);
        }
        for (int i = PRIME_COUNT - 1; i >= 0; i--) {
            if (e[i] * s <= 0) continue;
            point R = Q;
            for (int j = 0; j < i; j++) {
                if (e[j] * s > 0) R = multiple(primes[j], R, E);
            }
            if (is_zero(R.Z)) continue;
            apply_isogeny(&E, &Q, R, primes[i]);
            e[i] -= s;
            steps--;
        }
        A = mul(E.A, invert(E.C));
    }
    return A;
}
