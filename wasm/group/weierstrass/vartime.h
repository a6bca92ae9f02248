// Weierstrass arithmetic for public points, which branches on the exceptional cases.
#pragma once

#include "group/weierstrass/multiples.h"

KERNEL void add_points_vartime(element *r, const element *a, const element *b, bool b_is_affine) {
  if (a->is_identity || b->is_identity) {
    element_copy(r, a->is_identity ? b : a);
    return;
  }
  chord c;
  chord_between(&c, a, b, b_is_affine);
  if (!fe_is_zero_vartime(&c.run)) {
    chord_powers(&c);
    fe_multiply(&r->z, &c.first->z, &c.run);
    chord_sum(r, &c, 0);
    r->is_identity = 0;
  } else if (fe_is_zero(&c.rise)) {
    element_double(r, a);
  } else {
    element_set_identity(r);
  }
}

INLINE void element_add_vartime(element *r, const element *a, const element *b) {
  add_points_vartime(r, a, b, false);
}

INLINE void element_add_entry_vartime(element *r, const uint8_t *entry, bool negate) {
  element b;
  element_from_entry(&b, entry, 0 - (mask)negate);
  add_points_vartime(r, r, &b, true);
}

KERNEL void element_make_affine_vartime(element *r) {
  if (r->is_identity) return;
  fe_invert(&r->z, &r->z);
  scale_coordinates(r, &r->z);
  fe_copy(&r->z, &FE_ONE);
}

// Prepared means affine. Within a run each denominator is a known multiple of the one before, so
// only the last of each run needs inverting, and those share one inversion.
KERNEL void odd_multiples_vartime(element *multiples, uint32_t each, uint32_t bases) {
  element *const end = multiples + each * bases;
  for (element *run = multiples; run < end; run += each) {
    element step;
    if (run->is_identity) {
      for (uint32_t i = 0; i < each; i++) element_set_identity(&run[i]);
    } else if (each > 1) {
      double_sharing_z(&step, run);
      for (uint32_t i = 1; i < each; i++) add_sharing_z(&run[i], &run[i - 1], &step);
      fe_copy(&run[each - 1].z, &step.z);
    }
  }
  invert_denominators(&multiples[each - 1], each, bases);
  for (element *run = multiples; run < end; run += each) {
    for (uint32_t i = each; i--;) {
      if (i) fe_multiply(&run[i - 1].z, &run[i - 1].z, &run[i].z);
      scale_coordinates(&run[i], &run[i].z);
      fe_copy(&run[i].z, &FE_ONE);
    }
  }
}

KERNEL void element_add_prepared_vartime(element *r, const element *prepared, bool negate) {
  element negated;
  if (negate) element_copy(&negated, prepared), element_negate_vartime(&negated);
  add_points_vartime(r, r, negate ? &negated : prepared, true);
}
