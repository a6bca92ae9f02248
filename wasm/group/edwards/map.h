// Elligator 2 (RFC 9380, sections 6.7.1 and 6.8.2). It maps to the Montgomery curve
// y^2 = g(x) = x^3 + Ax^2 + x, whose point (x, y) is our (cx/y, (x - 1)/(x + 1)), with c the even
// root of -(A + 2).
#pragma once

#include "field/reduced.h"
#include "group/edwards/codec.h"

static fe minus_a, edwards_scale, one_minus_i;

COLD void map_init(void) {
  fe_from_integer(&minus_a, -MONTGOMERY_A);
  fe_from_integer(&edwards_scale, -(MONTGOMERY_A + 2));
  fe_even_root(&edwards_scale, &edwards_scale, &FE_ONE);
  fe_difference(&one_minus_i, &FE_ONE, &root_of_minus_one);
}

// From (n/d, y). The points for which that would divide by 0 become the identity.
KERNEL void element_from_montgomery(element *r, const fe *n, const fe *d, const fe *y) {
  element identity;
  fe e, f, g, h;
  fe_multiply_two(&e, n, &edwards_scale, &g, d, y);
  fe_difference(&h, n, d);
  fe_sum(&f, n, d);
  element_from_fractions(r, &e, &f, &g, &h, true);
  element_set_identity(&identity);
  element_select(r, &identity, fe_is_zero(&r->z));
}

// With t = 2u^2 and d = 1 + t, the first candidate is x = -A/d, and g(x) = -A (d^2 - A^2 t) / d^3.
// d is never 0, as -1/2 is no square. The second candidate is tx, and g(tx) = t g(x). If that has
// the point, the root at hand is that of i g(x), and y is that times u (1 - i), as (1 - i)^2 = 2/i.
// y is made odd for the first, and even for the second.
KERNEL void elements_from_field(element *r, const fe *u, uint32_t count) {
  fe t[2], d[2], first, second;
  ratio g[2];
  for (uint32_t i = 0; i < count; i++) {
    fe_square_two(&t[i], &u[i], &second, &minus_a);
    fe_sum(&t[i], &t[i], &t[i]);
    fe_sum(&d[i], &t[i], &FE_ONE);
    fe_multiply_two(&first, &d[i], &d[i], &second, &second, &t[i]);
    fe_difference(&second, &first, &second);
    fe_multiply_two(&g[i].u, &second, &minus_a, &g[i].v, &first, &d[i]);
  }
  fe_sqrt_ratio(g, count);
  for (uint32_t i = 0; i < count; i++) {
    fe n, y;
    fe_multiply_two(&n, &minus_a, &t[i], &y, &u[i], &one_minus_i);
    fe_multiply(&y, &y, &g[i].root);
    fe_select(&n, &minus_a, g[i].is_square);
    fe_select(&y, &g[i].root, g[i].is_square);
    fe_set_parity(&y, g[i].is_square & 1);
    element_from_montgomery(&r[i], &n, &d[i], &y);
  }
}

INLINE void element_clear_cofactor(element *r) {
  for (int i = 0; i < 3; i++) element_double(r, r);
}
