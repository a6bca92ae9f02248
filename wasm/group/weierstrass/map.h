// The simplified map of Shallue, van de Woestijne and Ulas (RFC 9380, section 6.6.2), for a prime
// that is 3 modulo 4. It needs a curve y^2 = g(x) = x^3 + Ax + B with neither A nor B zero. Where a
// is 0, it maps to another curve, from which an isogeny leads to ours.
#pragma once

#include "field/reduced.h"
#include "group/weierstrass/codec.h"

static fe map_a, map_b, map_z, root_of_minus_z;

#if CURVE_A == 0
// The isogeny of degree 3 of RFC 9380, appendix E.1, in Velu's form. Its kernel's points have
// x = k, and with v = 2 (3k^2 + A) and w = 4 g(k) it takes (x, y) to
//   (x + v/(x - k) + w/(x - k)^2) / 9  and  y (1 - v/(x - k)^2 - 2w/(x - k)^3) / 27.
// g(k) is 7, which is no square, so no point has x = k.
static fe kernel_x, isogeny_v, isogeny_w;

COLD void mapped_curve_init(void) {
  static const uint32_t A_WORDS[FIELD_WORDS] = MAP_A, KERNEL_WORDS[FIELD_WORDS] = ISOGENY_KERNEL_X;
  fe three;
  fe_from_constant(&map_a, A_WORDS);
  fe_from_integer(&map_b, MAP_B);
  fe_from_constant(&kernel_x, KERNEL_WORDS);
  fe_from_integer(&three, 3);
  fe_square(&isogeny_v, &kernel_x);
  fe_multiply(&isogeny_v, &isogeny_v, &three);
  fe_sum(&isogeny_v, &isogeny_v, &map_a);
  fe_sum(&isogeny_v, &isogeny_v, &isogeny_v);
  fe_from_integer(&isogeny_w, 4 * 7);
}

// The image of (n/d, y), given d^3. With x - k = e/d and s = v d^2 e + w d^3, it is
// d (n e^2 + s) / z^2 and y d^3 (e^3 - s - w d^3) / z^3, where z = 3de.
KERNEL void element_from_mapped(element *r, const fe *n, const fe *d, const fe *ddd, const fe *y) {
  fe e, ee, de, s, w_ddd, t;
  fe_multiply(&e, &kernel_x, d);
  fe_difference(&e, n, &e);
  fe_multiply_two(&ee, &e, &e, &de, d, &e);
  fe_multiply_two(&s, &isogeny_v, d, &w_ddd, &isogeny_w, ddd);
  fe_multiply_two(&s, &s, &de, &r->x, n, &ee);
  fe_sum(&s, &s, &w_ddd);
  fe_sum(&r->x, &r->x, &s);
  fe_multiply_two(&t, &ee, &e, &r->y, y, ddd);
  fe_difference(&t, &t, &s);
  fe_difference(&t, &t, &w_ddd);
  fe_multiply_two(&r->x, &r->x, d, &r->y, &r->y, &t);
  fe_sum(&r->z, &de, &de);
  fe_sum(&r->z, &r->z, &de);
  r->is_identity = 0;
}
#else
COLD void mapped_curve_init(void) {
  fe_from_integer(&map_a, CURVE_A);
  fe_copy(&map_b, &curve_b);
}

// The point (n/d, y), given d^3.
KERNEL void element_from_mapped(element *r, const fe *n, const fe *d, const fe *ddd, const fe *y) {
  fe_multiply_two(&r->x, n, d, &r->y, y, ddd);
  fe_copy(&r->z, d);
  r->is_identity = 0;
}
#endif

COLD void map_init(void) {
  mapped_curve_init();
  fe_from_integer(&map_z, MAP_Z);
  fe_from_integer(&root_of_minus_z, -MAP_Z);
  fe_even_root(&root_of_minus_z, &root_of_minus_z, &FE_ONE);
}

// With t = Z u^2 and w = t^2 + t, the first candidate for x is n/d = B (w + 1) / (-Aw). Where w is
// 0 it is B / (AZ), and Z was chosen so that this has a point.
typedef struct {
  fe t, n, d;
} candidate;

// Also sets `g` to g(n/d).
KERNEL void first_candidate(candidate *c, ratio *g, const fe *u) {
  fe w, dd, term;
  fe_square(&c->t, u);
  fe_multiply(&c->t, &c->t, &map_z);
  fe_square(&w, &c->t);
  fe_sum(&w, &w, &c->t);
  fe_sum(&c->n, &w, &FE_ONE);
  fe_negative(&c->d, &w);
  fe_select(&c->d, &map_z, fe_is_zero(&w));
  fe_multiply_two(&c->n, &c->n, &map_b, &c->d, &c->d, &map_a);

  fe_square_two(&g->u, &c->n, &dd, &c->d);
  fe_multiply_two(&term, &dd, &map_a, &g->v, &dd, &c->d);
  fe_sum(&g->u, &g->u, &term);
  fe_multiply_two(&g->u, &g->u, &c->n, &term, &g->v, &map_b);
  fe_sum(&g->u, &g->u, &term);
}

// The second candidate is tx. As g(tx) = t^3 g(x) and Z is no square, exactly one has a point. If
// it is the second, the root at hand is that of -g(x), and y is that times t u sqrt(-Z).
KERNEL void elements_from_field(element *r, const fe *u, uint32_t count) {
  candidate candidates[2];
  ratio g[2];
  for (uint32_t i = 0; i < count; i++) first_candidate(&candidates[i], &g[i], &u[i]);
  fe_sqrt_ratio(g, count);
  for (uint32_t i = 0; i < count; i++) {
    const candidate *c = &candidates[i];
    fe n, y;
    fe_multiply_two(&n, &c->n, &c->t, &y, &u[i], &c->t);
    fe_multiply(&y, &y, &root_of_minus_z);
    fe_multiply(&y, &y, &g[i].root);
    fe_select(&n, &c->n, g[i].is_square);
    fe_select(&y, &g[i].root, g[i].is_square);
    fe_set_parity(&y, fe_parity(&u[i]));
    element_from_mapped(&r[i], &n, &c->d, &g[i].v, &y);
  }
}

INLINE void element_clear_cofactor(element *r) { (void)r; }
