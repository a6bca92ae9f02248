// ristretto255 (RFC 9496), whose names these formulas keep. An element of that group is any of four
// points of the curve. They are doubles of points, and differ by points whose order divides 4.
// Here a number is negative if it is odd. All is constant time.
#pragma once

#include "field/reduced.h"
#include "group/edwards/codec.h"

// a is -1.
static fe sqrt_ad_minus_one, invsqrt_a_minus_d, one_minus_d_sq, d_minus_one_sq;

COLD void ristretto_init(void) {
  fe a_minus_d;
  fe_sum(&a_minus_d, &FE_ONE, &curve_d);
  fe_negative(&a_minus_d, &a_minus_d);
  fe_even_root(&invsqrt_a_minus_d, &FE_ONE, &a_minus_d);
  fe_even_root(&sqrt_ad_minus_one, &a_minus_d, &FE_ONE);
  fe_negative(&sqrt_ad_minus_one, &sqrt_ad_minus_one); // the standard takes the odd root
  fe_difference(&d_minus_one_sq, &curve_d, &FE_ONE);
  fe_multiply_two(&one_minus_d_sq, &d_minus_one_sq, &a_minus_d, &d_minus_one_sq, &d_minus_one_sq,
                  &d_minus_one_sq);
}

INLINE mask fe_is_negative(const fe *a) { return mask_from_bit(fe_parity(a)); }

// Section 4.3.3.
KERNEL mask ristretto_equal(const element *a, const element *b) {
  fe left, right;
  fe_multiply_two(&left, &a->x, &b->y, &right, &a->y, &b->x);
  mask is_same_or_opposite = fe_equal(&left, &right);
  fe_multiply_two(&left, &a->y, &b->y, &right, &a->x, &b->x);
  return is_same_or_opposite | fe_equal(&left, &right);
}

// r = 1 / sqrt(a b^2), of either sign. Returns whether there is such a number.
KERNEL mask inverse_root(fe *r, const fe *a, const fe *b) {
  ratio inverse;
  fe_copy(&inverse.u, &FE_ONE);
  fe_square(&inverse.v, b);
  fe_multiply(&inverse.v, &inverse.v, a);
  fe_sqrt_ratio(&inverse, 1);
  fe_copy(r, &inverse.root);
  return inverse.is_square;
}

// Section 4.3.1. Returns whether the bytes encode an element; if so, r has z = 1. The root's sign
// does not matter, as x is made positive and y has the root's square.
KERNEL mask ristretto_decode(element *r, const uint8_t *in) {
  uint32_t words[FIELD_WORDS];
  fe s, u1, u2, v, root, den_x;
  bytes_copy(words, in, FIELD_BYTES);
  mask is_valid = ring_contains(&field, words) & mask_zero(words[0] & 1);
  words[FIELD_WORDS - 1] &= MASK_TRUE >> 1;
  fe_from_words(&s, words);
  fe_square(&u2, &s);
  fe_difference(&u1, &FE_ONE, &u2);
  fe_sum(&u2, &FE_ONE, &u2);
  fe_square_two(&v, &u1, &root, &u2);
  fe_multiply(&v, &v, &curve_d);
  fe_sum(&v, &v, &root);
  fe_negative(&v, &v);
  is_valid &= inverse_root(&root, &v, &u2);
  fe_sum(&s, &s, &s);
  fe_multiply_two(&den_x, &root, &u2, &v, &root, &v);
  fe_multiply_two(&r->x, &s, &den_x, &r->y, &v, &den_x);
  fe_multiply(&r->y, &r->y, &u1);
  fe_set_parity(&r->x, 0);
  is_valid &= element_complete(r);
  return is_valid & ~fe_is_negative(&r->t) & ~fe_is_zero(&r->y);
}

// Section 4.3.2. Returns whether the point stands for an element: it is a double exactly if
// 1 - y^2 is a square, as it is where xy = 0. The root's sign does not matter, as z_inv has its
// square and s is made positive.
KERNEL mask ristretto_encode(uint8_t *out, const element *a) {
  uint32_t words[FIELD_WORDS];
  fe u1, u2, root, den1, den2, z_inv, x, y, t;
  fe_sum(&u1, &a->z, &a->y);
  fe_difference(&t, &a->z, &a->y);
  fe_multiply_two(&u1, &u1, &t, &u2, &a->x, &a->y);
  mask is_element = inverse_root(&root, &u1, &u2) | fe_is_zero(&u2);
  fe_multiply_two(&den1, &root, &u1, &den2, &root, &u2);
  fe_multiply(&z_inv, &den1, &den2);
  fe_multiply(&z_inv, &z_inv, &a->t);
  fe_multiply_two(&t, &a->t, &z_inv, &den1, &den1, &invsqrt_a_minus_d);
  mask is_unrotated = ~fe_is_negative(&t);
  fe_multiply_two(&x, &a->y, &root_of_minus_one, &y, &a->x, &root_of_minus_one);
  fe_select(&x, &a->x, is_unrotated);
  fe_select(&y, &a->y, is_unrotated);
  fe_select(&den1, &den2, is_unrotated);
  fe_multiply(&t, &x, &z_inv);
  fe_negate_if(&y, fe_is_negative(&t));
  fe_difference(&t, &a->z, &y);
  fe_multiply(&t, &t, &den1);
  fe_set_parity(&t, 0);
  fe_to_words(words, &t);
  bytes_copy(out, words, FIELD_BYTES);
  return is_element;
}

// The part of section 4.3.4's MAP before its root, which is that of u/v.
KERNEL void ristretto_start_map(ratio *uv, fe *r, const fe *t) {
  fe sum;
  fe_square(r, t);
  fe_multiply(r, r, &root_of_minus_one);
  fe_sum(&uv->u, r, &FE_ONE);
  fe_multiply_two(&uv->u, &uv->u, &one_minus_d_sq, &uv->v, r, &curve_d);
  fe_sum(&uv->v, &uv->v, &FE_ONE);
  fe_negative(&uv->v, &uv->v);
  fe_sum(&sum, r, &curve_d);
  fe_multiply(&uv->v, &uv->v, &sum);
}

KERNEL void ristretto_finish_map(element *point, const ratio *uv, const fe *r, const fe *t) {
  fe s, c, n, w0, w2, w3;
  fe_multiply(&s, &uv->root, t);
  fe_select(&s, &uv->root, uv->is_square);
  fe_set_parity(&s, ~uv->is_square & 1);
  fe_negative(&c, &FE_ONE);
  fe_select(&c, r, ~uv->is_square);
  fe_difference(&n, r, &FE_ONE);
  fe_multiply_two(&n, &n, &c, &w0, &s, &uv->v);
  fe_multiply_two(&n, &n, &d_minus_one_sq, &s, &s, &s);
  fe_difference(&n, &n, &uv->v);
  fe_multiply(&n, &n, &sqrt_ad_minus_one); // w1
  fe_sum(&w0, &w0, &w0);
  fe_difference(&w2, &FE_ONE, &s);
  fe_sum(&w3, &FE_ONE, &s);
  element_from_fractions(point, &w0, &w3, &n, &w2, true);
}

// Section 4.3.4: the sum of what each half of 64 uniform bytes maps to.
KERNEL void ristretto_derive(element *sum, const uint8_t *uniform) {
  uint32_t words[FIELD_WORDS];
  fe t[2], r[2];
  ratio uv[2];
  element points[2];
  for (uint32_t i = 0; i < 2; i++) {
    bytes_copy(words, uniform + i * FIELD_BYTES, FIELD_BYTES);
    words[FIELD_WORDS - 1] &= MASK_TRUE >> 1;
    fe_from_words(&t[i], words);
    ristretto_start_map(&uv[i], &r[i], &t[i]);
  }
  fe_sqrt_ratio(uv, 2);
  for (uint32_t i = 0; i < 2; i++) ristretto_finish_map(&points[i], &uv[i], &r[i], &t[i]);
  element_add(sum, &points[0], &points[1]);
}
