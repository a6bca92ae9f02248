// The group law of a prime-order curve y^2 = x^3 + ax + b with a = -3 or 0, in Jacobian
// coordinates. Coordinates are reduced; comments give other magnitudes.
#pragma once

#include "group/denominators.h"

INLINE bool group_negates(void) { return true; }
INLINE uint32_t entry_bytes(void) { return 16 * ENTRY_VECTORS; }

static _Alignas(16) uint32_t entry_of_identity[4 * ENTRY_VECTORS];
INLINE const uint8_t *identity_entry(void) { return (const uint8_t *)entry_of_identity; }

INLINE mask entry_is_identity(const uint8_t *entry) {
  uint32_t difference = *ENTRY_X(entry) ^ *entry_of_identity;
  for (uint32_t i = 0; i < FIELD_WORDS; i++) difference |= ENTRY_Y(entry)[i];
  return mask_zero(difference);
}

INLINE mask element_is_identity(const element *a) { return a->is_identity; }

KERNEL void element_copy(element *r, const element *a) {
  fe_copy(&r->x, &a->x);
  fe_copy(&r->y, &a->y);
  fe_copy(&r->z, &a->z);
  r->is_identity = a->is_identity;
}

INLINE void element_select(element *r, const element *a, mask m) {
  fe_select(&r->x, &a->x, m);
  fe_select(&r->y, &a->y, m);
  fe_select(&r->z, &a->z, m);
  r->is_identity = mask_select(m, a->is_identity, r->is_identity);
}

KERNEL void element_negate_if(element *r, mask negate) { fe_negate_if(&r->y, negate); }
INLINE void element_negate_vartime(element *r) { element_negate_if(r, MASK_TRUE); }

KERNEL void element_from_entry(element *r, const uint8_t *entry, mask negate) {
  fe_unpack(&r->y, ENTRY_Y(entry));
  fe_unpack(&r->x, ENTRY_X(entry));
  fe_copy(&r->z, &FE_ONE);
  r->is_identity = entry_is_identity(entry);
  fe_negate_if(&r->y, negate);
}

INLINE void element_set_identity(element *r) { element_from_entry(r, identity_entry(), 0); }

// The x and y that go with the denominator z factor.
KERNEL void scale_coordinates(element *r, const fe *factor) {
  fe square;
  fe_multiply_two(&square, factor, factor, &r->y, &r->y, factor);
  fe_multiply_two(&r->x, &r->x, &square, &r->y, &r->y, &square);
}

KERNEL void element_rescale(element *r, const uint32_t *random) {
  fe factor;
  fe_from_random(&factor, random);
  scale_coordinates(r, &factor);
  fe_multiply(&r->z, &r->z, &factor);
}

// The tangent's slope is rise / (2yz), where rise = 3x^2 + az^4 = 3t. Where a = 0, t is x^2, and
// where a = -3 it is (x - z^2)(x + z^2). Doubling also needs `scaled_x` = 4xy^2 and `twice_yy` =
// 2y^2, which come almost free as the second halves of pairs. Others pass NULL for both.
INLINE void tangent(fe *rise, fe *scaled_x, fe *twice_yy, const element *a) {
  const fe *squared = CURVE_A == 0 ? &a->x : &a->z;
  fe t, u, twice_x;
  if (twice_yy) {
    fe_square_two(twice_yy, &a->y, &t, squared);
    fe_add_centred(twice_yy, twice_yy, twice_yy);
    fe_add(&twice_x, &a->x, &a->x); // 2
  } else {
    fe_square(&t, squared);
  }
  if (CURVE_A != 0) {
    fe_add(&u, &a->x, &t); // 2
    fe_subtract(&t, &a->x, &t);
    scaled_x ? fe_multiply_two(&t, &t, &u, scaled_x, &twice_x, twice_yy) : fe_multiply(&t, &t, &u);
  } else if (scaled_x) {
    fe_multiply(scaled_x, &twice_x, twice_yy);
  }
  fe_add(&u, &t, &t);
  fe_add(&u, &u, &t); // 3
  fe_carry_terms(rise, &u, 3);
}

KERNEL void element_double(element *r, const element *a) {
  fe rise, v, yy, twice_y;
  fe_add(&twice_y, &a->y, &a->y); // 2
  tangent(&rise, &v, &yy, a);
  fe_square_two(&r->x, &rise, &yy, &yy);
  fe_subtract(&r->x, &r->x, &v);
  fe_subtract(&r->x, &r->x, &v); // 2
  fe_carry_terms(&r->x, &r->x, 3);
  fe_subtract(&v, &v, &r->x);
  fe_multiply_two(&v, &v, &rise, &r->z, &twice_y, &a->z);
  fe_subtract(&v, &v, &yy);
  fe_subtract(&v, &v, &yy); // 2
  fe_carry_terms(&r->y, &v, 3);
  r->is_identity = a->is_identity;
}

INLINE void element_double_vartime(element *r, const element *a) { element_double(r, a); }

// Two points over a common denominator z. The line from the first to the second has slope
// rise / (run z). Rise and run have magnitude 1.
typedef struct {
  const element *first;
  element scaled; // the first, if it needed scaling
  fe rise, run, rise_squared, run_squared, run_cubed;
  fe x; // the first's, over the sum's denominator
} chord;

// Takes the second point's x and y in run and rise.
INLINE void chord_from(chord *c, const element *first) {
  c->first = first;
  fe_subtract(&c->run, &c->run, &first->x);
  fe_subtract(&c->rise, &c->rise, &first->y);
}

// b_is_affine is public.
INLINE void chord_between(chord *c, const element *a, const element *b, bool b_is_affine) {
  fe zz;
  if (!b_is_affine) {
    fe_square(&zz, &b->z);
    fe_multiply_two(&c->scaled.y, &a->y, &b->z, &c->scaled.z, &a->z, &b->z);
    fe_multiply_two(&c->scaled.x, &a->x, &zz, &c->scaled.y, &c->scaled.y, &zz);
  }
  fe_multiply_two(&zz, &a->z, &a->z, &c->rise, &b->y, &a->z);
  fe_multiply_two(&c->run, &b->x, &zz, &c->rise, &c->rise, &zz);
  chord_from(c, b_is_affine ? a : &c->scaled);
}

// Callers compute the sum's z between this and chord_sum, which hides the wait for these products.
INLINE void chord_powers(chord *c) {
  fe_square_two(&c->run_squared, &c->run, &c->rise_squared, &c->rise);
  fe_multiply_two(&c->run_cubed, &c->run_squared, &c->run, &c->x, &c->run_squared, &c->first->x);
}

// The x and y of the sum that the line gives, over the denominator run z. For a tangent the two x
// coordinates agree, which drops one term.
INLINE void chord_sum(element *r, const chord *c, mask is_tangent) {
  fe t, drop;
  fe_copy(&drop, &c->run_cubed);
  fe_select(&drop, &FE_ZERO, is_tangent);
  fe_subtract(&t, &c->rise_squared, &drop);
  fe_subtract(&t, &t, &c->x);
  fe_subtract(&t, &t, &c->x); // 3
  fe_carry_terms(&r->x, &t, 4);
  fe_subtract(&t, &c->x, &r->x);
  fe_multiply_two(&t, &t, &c->rise, &drop, &c->run_cubed, &c->first->y);
  fe_subtract(&t, &t, &drop);
  fe_carry_terms(&r->y, &t, 2);
}

KERNEL void element_merge(element *r, const element *sum, const element *a, const element *b) {
  mask no_a = a->is_identity, no_b = b->is_identity;
  fe_merge(&r->x, &sum->x, &a->x, &b->x, no_a, no_b);
  fe_merge(&r->y, &sum->y, &a->y, &b->y, no_a, no_b);
  fe_merge(&r->z, &sum->z, &a->z, &b->z, no_a, no_b);
  r->is_identity = mask_select(no_a | no_b, no_a & no_b, sum->is_identity);
}

// For equal operands it swaps the chord for the tangent, under a mask. Returns that mask.
KERNEL mask chord_complete(chord *c, mask *opposite) {
  fe t;
  mask same_x = fe_is_zero(&c->run), same_y = fe_is_zero(&c->rise), equal = same_x & same_y;
  *opposite = same_x & ~same_y;
  tangent(&t, NULL, NULL, c->first);
  fe_select(&c->rise, &t, equal);
  fe_add(&t, &c->first->y, &c->first->y);
  fe_carry(&t, &t);
  fe_select(&c->run, &t, equal);
  return equal;
}

// Right for all operands, unless the caller promises distinct ones.
KERNEL void add_points(element *r, const element *a, const element *b, bool b_is_affine,
                       bool distinct) {
  chord c;
  element sum;
  chord_between(&c, a, b, b_is_affine);
  CHECK(!distinct || a->is_identity || b->is_identity || !fe_is_zero(&c.run));
  sum.is_identity = 0;
  mask is_tangent = distinct ? 0 : chord_complete(&c, &sum.is_identity);
  chord_powers(&c);
  fe_multiply(&sum.z, &c.first->z, &c.run);
  chord_sum(&sum, &c, is_tangent);
  element_merge(r, &sum, a, b);
}

INLINE void element_add(element *r, const element *a, const element *b) {
  add_points(r, a, b, false, false);
}

INLINE void element_add_entry(element *r, const uint8_t *entry, mask negate, bool distinct) {
  element b;
  element_from_entry(&b, entry, negate);
  add_points(r, r, &b, true, distinct);
}

// Each element's z is the factor by which its coordinates are scaled.
KERNEL void entries_from_scaled(uint8_t *entries, element *elements, uint32_t count) {
  for (element *p = elements; p < elements + count; p++, entries += entry_bytes()) {
    fe_select(&p->z, &FE_ZERO, p->is_identity);
    scale_coordinates(p, &p->z);
    ((u32x4 *)entries)[ENTRY_VECTORS - 1] = splat32(0);
    fe_pack(ENTRY_X(entries), &p->x);
    fe_pack(ENTRY_Y(entries), &p->y);
    words_select(ENTRY_X(entries), entry_of_identity, p->is_identity, FIELD_WORDS);
  }
}

KERNEL void entries_from_elements(uint8_t *entries, element *elements, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) fe_select(&elements[i].z, &FE_ONE, elements[i].is_identity);
  invert_denominators(elements, 1, count);
  entries_from_scaled(entries, elements, count);
}
