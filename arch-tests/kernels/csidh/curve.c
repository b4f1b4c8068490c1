#include "curve.h"

/* (x + z, x - z), from which both doubling and addition start. */
typedef struct {
    fp plus, minus;
} spread;

static inline void spread_out(spread *s, const point *p) {
    fp_add(&s->plus, &p->x, &p->z);
    fp_sub(&s->minus, &p->x, &p->z);
}

/* It overwrites s. */
static inline void finish_double(point *twice, spread *s, const curve *e) {
    fp xz4, c2, a_plus_c2;
    fp_sqr(&s->plus, &s->plus);
    fp_sqr(&s->minus, &s->minus);
    fp_sub(&xz4, &s->plus, &s->minus);
    fp_add(&c2, &e->c, &e->c);
    fp_add(&a_plus_c2, &e->a, &c2);
    fp_mul(&s->minus, &s->minus, &c2);
    fp_add(&s->minus, &s->minus, &s->minus);
    fp_mul(&twice->x, &s->plus, &s->minus);
    fp_mul(&a_plus_c2, &a_plus_c2, &xz4);
    fp_add(&s->minus, &s->minus, &a_plus_c2);
    fp_mul(&twice->z, &s->minus, &xz4);
}

/* Twice (xp xq - zp zq : zp xq - xp zq). */
static inline void cross(point *out, const spread *p, const spread *q) {
    fp left, right;
    fp_mul(&left, &p->plus, &q->minus);
    fp_mul(&right, &p->minus, &q->plus);
    fp_add(&out->x, &left, &right);
    fp_sub(&out->z, &left, &right);
}

static inline void finish_add(point *sum, const spread *p, const spread *q, const point *difference) {
    point t;
    cross(&t, p, q);
    fp_sqr(&t.x, &t.x);
    fp_sqr(&t.z, &t.z);
    fp_mul(&t.z, &t.z, &difference->x);
    fp_mul(&sum->x, &t.x, &difference->z);
    sum->z = t.z;
}

void point_double(point *twice, const point *p, const curve *e) {
    spread s;
    spread_out(&s, p);
    finish_double(twice, &s, e);
}

void point_add(point *sum, const point *p, const point *q, const point *difference) {
    spread sp, sq;
    spread_out(&sp, p);
    spread_out(&sq, q);
    finish_add(sum, &sp, &sq, difference);
}

void ladder_step(point *p, point *q, const point *difference, const curve *e) {
    spread sp, sq;
    spread_out(&sp, p);
    spread_out(&sq, q);
    finish_add(q, &sp, &sq, difference);
    finish_double(p, &sp, e);
}

static unsigned top_bit(unsigned n) {
    unsigned bit = 1;
    while (n >>= 1) bit <<= 1;
    return bit;
}

void point_multiply(point *p, unsigned factor, const curve *e) {
    point pair[2] = {*p};
    point_double(&pair[1], p, e);
    for (unsigned bit = top_bit(factor) >> 1; bit > 1; bit >>= 1) {
        const bool set = factor & bit;
        ladder_step(&pair[set], &pair[!set], p, e);
    }
    point_add(p, &pair[0], &pair[1], p);
}

/* a = a^order * factor^8 */
static void map_coefficient(fp *a, fp *factor, unsigned order) {
    const fp base = *a;
    for (unsigned bit = top_bit(order) >> 1; bit; bit >>= 1) {
        fp_sqr(a, a);
        if (order & bit) fp_mul(a, a, &base);
    }
    for (unsigned i = 0; i < 3; i++) fp_sqr(factor, factor);
    fp_mul(a, a, factor);
}

/* The curve goes by way of its twisted Edwards form, whose coefficients are A + 2C and A - 2C. */
void isogeny(curve *e, point *p, const point *generator, unsigned order) {
    point multiples[2] = {*generator}, image, term;
    spread sp, first, latest, product, edwards;
    spread_out(&sp, p);
    spread_out(&first, generator);
    product = latest = first;
    cross(&image, &sp, &first);
    for (unsigned n = 2; n <= order / 2; n++) {
        point *const multiple = &multiples[(n - 1) % 2];
        if (n == 2) {
            finish_double(multiple, &latest, e);
        } else {
            finish_add(multiple, &latest, &first, multiple);
        }
        spread_out(&latest, multiple);
        cross(&term, &sp, &latest);
        fp_mul(&image.x, &image.x, &term.x);
        fp_mul(&image.z, &image.z, &term.z);
        fp_mul(&product.plus, &product.plus, &latest.plus);
        fp_mul(&product.minus, &product.minus, &latest.minus);
    }
    fp_sqr(&image.x, &image.x);
    fp_sqr(&image.z, &image.z);
    fp_mul(&p->x, &p->x, &image.x);
    fp_mul(&p->z, &p->z, &image.z);

    fp_add(&e->c, &e->c, &e->c);
    fp_add(&edwards.plus, &e->a, &e->c);
    fp_sub(&edwards.minus, &e->a, &e->c);
    map_coefficient(&edwards.plus, &product.plus, order);
    map_coefficient(&edwards.minus, &product.minus, order);
    fp_add(&e->a, &edwards.plus, &edwards.minus);
    fp_add(&e->a, &e->a, &e->a);
    fp_sub(&e->c, &edwards.plus, &edwards.minus);
}
