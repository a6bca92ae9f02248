// The twisted Edwards curve -x^2 + y^2 = 1 + d x^2 y^2 in extended coordinates, after Hisil, Wong,
// Carter and Dawson, "Twisted Edwards Curves Revisited". As d is not a square, the formulas hold
// for every pair of points. Coordinates are reduced; comments give other magnitudes.
#pragma once

#include "group/denominators.h"

static fe curve_d, curve_twice_d, fe_half;
static _Alignas(16) uint8_t edwards_identity[16 * ENTRY_VECTORS];

INLINE bool group_negates(void) { return true; }
INLINE uint32_t entry_bytes(void) { return 16 * ENTRY_VECTORS; }
INLINE const uint8_t *identity_entry(void) { return edwards_identity; }

KERNEL void element_set_identity(element *r) {
  fe_copy(&r->x, &FE_ZERO);
  fe_copy(&r->y, &FE_ONE);
  fe_copy(&r->z, &FE_ONE);
  fe_copy(&r->t, &FE_ZERO);
}

// On the curve, only the identity has y = 1.
INLINE mask element_is_identity(const element *a) { return fe_equal(&a->y, &a->z); }

KERNEL void element_copy(element *r, const element *a) {
  fe_copy(&r->x, &a->x);
  fe_copy(&r->y, &a->y);
  fe_copy(&r->z, &a->z);
  fe_copy(&r->t, &a->t);
}

INLINE void element_select(element *r, const element *a, mask m) {
  fe_select(&r->x, &a->x, m);
  fe_select(&r->y, &a->y, m);
  fe_select(&r->z, &a->z, m);
  fe_select(&r->t, &a->t, m);
}

KERNEL void element_negate_if(element *r, mask negate) {
  fe_negate_if(&r->x, negate);
  fe_negate_if(&r->t, negate);
}

INLINE void element_negate_vartime(element *r) { element_negate_if(r, MASK_TRUE); }

KERNEL void element_rescale(element *r, const uint32_t *random) {
  fe factor;
  fe_from_random(&factor, random);
  fe_multiply_two(&r->x, &r->x, &factor, &r->y, &r->y, &factor);
  fe_multiply_two(&r->z, &r->z, &factor, &r->t, &r->t, &factor);
}

// The point (e/g, h/f).
HOT_FORMULA INLINE void element_from_fractions(element *r, const fe *e, const fe *f, const fe *g,
                                               const fe *h, bool needs_t) {
  fe_multiply_two(&r->x, e, f, &r->y, g, h);
  if (needs_t)
    fe_multiply_two(&r->z, f, g, &r->t, e, h);
  else
    fe_multiply(&r->z, f, g);
}

// Doubling does not read t.
HOT_FORMULA KERNEL void double_point(element *r, const element *a, bool needs_t) {
  fe xx, yy, zz, e, f, g, h;
  fe_add_centred(&e, &a->x, &a->y);
  fe_square_two(&xx, &a->x, &yy, &a->y);
  fe_square_two(&zz, &a->z, &e, &e);
  fe_subtract(&g, &yy, &xx), fe_carry_terms(&g, &g, 2);
  fe_add(&h, &yy, &xx), fe_carry_terms(&h, &h, 2);
  fe_add(&zz, &zz, &zz), fe_carry_terms(&zz, &zz, 2);
  fe_subtract(&e, &e, &h);
  fe_subtract(&f, &zz, &g);
  element_from_fractions(r, &e, &f, &g, &h, needs_t);
}

INLINE void element_double(element *r, const element *a) { double_point(r, a, true); }
INLINE void element_double_partly(element *r) { double_point(r, r, false); }

// Adds the point whose y + x and y - x, over a common denominator, are `sum` and `difference`
// (magnitude 1 each). `c` is its 2dxy times a's t, and `zz` twice its denominator times a's z.
HOT_FORMULA INLINE void add_prepared(element *r, const element *a, const fe *sum,
                                     const fe *difference, const fe *c, const fe *zz) {
  fe low, high, e, f, g, h;
  fe_subtract(&low, &a->y, &a->x);
  fe_add(&high, &a->y, &a->x); // 2
  fe_multiply_two(&low, &low, difference, &high, &high, sum);
  fe_subtract(&f, zz, c);
  fe_add_centred(&g, zz, c);
  fe_subtract(&e, &high, &low);
  fe_add(&h, &high, &low); // 2
  element_from_fractions(r, &e, &f, &g, &h, true);
}

// A prepared element holds y + x, y - x, 2z and 2dt.
KERNEL void element_prepare(element *r, const element *a) {
  fe sum;
  fe_add_centred(&sum, &a->y, &a->x);
  fe_subtract(&r->y, &a->y, &a->x);
  fe_copy(&r->x, &sum);
  fe_add(&r->z, &a->z, &a->z); // 2
  fe_multiply(&r->t, &a->t, &curve_twice_d);
}

// `negate` is public, but a branch on it would be mispredicted half the time.
HOT_FORMULA KERNEL void add_points(element *r, const element *a, const element *prepared,
                                   bool negate) {
  fe c, zz;
  const fe *const parts[2] = {&prepared->x, &prepared->y};
  fe_subtract(&c, &FE_ZERO, &prepared->t);
  fe_select(&c, &prepared->t, (mask)negate - 1);
  fe_multiply_two(&c, &c, &a->t, &zz, &prepared->z, &a->z);
  add_prepared(r, a, parts[negate], parts[!negate], &c, &zz);
}

KERNEL void element_add(element *r, const element *a, const element *b) {
  element prepared;
  element_prepare(&prepared, b);
  add_points(r, a, &prepared, false);
}

HOT_FORMULA KERNEL void element_add_entry(element *r, const uint8_t *entry, mask negate,
                                          bool distinct) {
  (void)distinct;
  fe sum, difference, product;
  fe_unpack(&product, ENTRY_PART(entry, 2));
  fe_unpack(&sum, ENTRY_PART(entry, 0));
  fe_unpack(&difference, ENTRY_PART(entry, 1));
  fe_swap_if(&sum, &difference, negate);
  fe_negate_if(&product, negate);
  fe_multiply(&product, &product, &r->t);
  add_prepared(r, r, &sum, &difference, &product, &r->z);
}

KERNEL void element_from_entry(element *r, const uint8_t *entry, mask negate) {
  fe sum, difference;
  fe_unpack(&sum, ENTRY_PART(entry, 0));
  fe_unpack(&difference, ENTRY_PART(entry, 1));
  fe_subtract(&r->x, &sum, &difference);
  fe_carry(&r->x, &r->x);
  fe_negate_if(&r->x, negate);
  fe_add(&r->y, &sum, &difference);
  fe_carry(&r->y, &r->y);
  fe_copy(&r->z, &FE_ONE);
  fe_multiply(&r->t, &r->x, &r->y);
}

KERNEL void entry_from_affine(uint8_t *entry, const fe *x, const fe *y) {
  fe t;
  fe_add(&t, y, x);
  fe_multiply(&t, &t, &fe_half);
  fe_pack(ENTRY_PART(entry, 0), &t);
  fe_subtract(&t, &t, x);
  fe_pack(ENTRY_PART(entry, 1), &t);
  fe_multiply(&t, x, y);
  fe_multiply(&t, &t, &curve_d);
  fe_pack(ENTRY_PART(entry, 2), &t);
}

KERNEL void entries_from_elements(uint8_t *entries, element *elements, uint32_t count) {
  invert_denominators(elements, 1, count);
  for (element *p = elements; p < elements + count; p++, entries += entry_bytes()) {
    fe_multiply_two(&p->x, &p->x, &p->z, &p->y, &p->y, &p->z);
    entry_from_affine(entries, &p->x, &p->y);
  }
}

INLINE void element_double_vartime(element *r, const element *a) { element_double(r, a); }

INLINE void element_add_vartime(element *r, const element *a, const element *b) {
  element_add(r, a, b);
}

INLINE void element_add_entry_vartime(element *r, const uint8_t *entry, bool negate) {
  element_add_entry(r, entry, 0 - (mask)negate, false);
}

INLINE void element_add_prepared_vartime(element *r, const element *prepared, bool negate) {
  add_points(r, r, prepared, negate);
}

KERNEL void odd_multiples_vartime(element *multiples, uint32_t each, uint32_t bases) {
  for (; bases; bases--, multiples += each) {
    element sum, step;
    element_copy(&sum, multiples);
    if (each > 1) element_double(&step, &sum), element_prepare(&step, &step);
    for (uint32_t i = 0; i < each; i++) {
      if (i) element_add_prepared_vartime(&sum, &step, false);
      element_prepare(&multiples[i], &sum);
    }
  }
}
