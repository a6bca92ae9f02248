// Square roots, which every back end of field.h gets from its powers. p is 3 modulo 4, or else it
// is 5 modulo 8 and the curve's header defines ROOT_OF_MINUS_ONE.
#pragma once

#include "field/field.h"

#ifdef ROOT_OF_MINUS_ONE
// The comments below call this i. The group's set-up must read it from the curve's header.
static fe root_of_minus_one;
#define ROOT_SHIFT 3

// Takes r with r^2 v = `product`, which is u times a power of i. Multiplying r by i negates that.
INLINE mask settle_root(fe *r, const fe *product, const fe *u) {
  fe other, sum;
  fe_multiply_two(&other, r, &root_of_minus_one, &sum, u, &root_of_minus_one);
  fe_add(&sum, &sum, product);
  mask is_minus_iu = fe_is_zero(&sum);
  fe_add(&sum, u, product);
  mask is_minus_u = fe_is_zero(&sum);
  fe_select(r, &other, is_minus_u | is_minus_iu);
  return is_minus_u | fe_equal(product, u);
}
#else
#define ROOT_SHIFT 2

// Takes r with r^2 v = `product`, which is u or -u.
INLINE mask settle_root(fe *r, const fe *product, const fe *u) {
  return (void)r, fe_equal(product, u);
}
#endif

typedef struct {
  fe u, v, root;
  mask is_square;
} ratio;

// RFC 9380's sqrt_ratio, for one ratio of reduced elements or for two, which take little longer.
// The root, of either sign, is that of u/v if that is a square. Otherwise it is that of -u/v, or
// where p is 5 modulo 8 of iu/v. If v is 0 the root is 0, and counts as a square's only if u is 0.
//
// With r = u (uv)^floor(p / 2^ROOT_SHIFT), r^2 v is u (uv)^((p - 1)/2) or u (uv)^((p - 1)/4). That
// factor is a square root or a fourth root of 1, and is 1 or -1 in the second case for a square.
KERNEL void fe_sqrt_ratio(ratio *each, uint32_t count) {
  fe powers[2];
  for (uint32_t i = 0; i < count; i++) fe_multiply(&powers[i], &each[i].u, &each[i].v);
  fe_powers_of_shifted_prime(powers, powers, count, ROOT_SHIFT);
  NO_UNROLL
  for (uint32_t i = 0; i < count; i++) {
    fe *root = &each[i].root, product;
    fe_multiply(root, &powers[i], &each[i].u);
    fe_square(&product, root);
    fe_multiply(&product, &product, &each[i].v);
    each[i].is_square = settle_root(root, &product, &each[i].u);
  }
}

// Negates a reduced element unless its low bit is `parity`.
KERNEL void fe_set_parity(fe *r, uint32_t parity) {
  fe_negate_if(r, mask_from_bit(fe_parity(r) ^ parity));
}
