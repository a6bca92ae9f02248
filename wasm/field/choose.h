// Copying and choosing elements, for any back end whose `fe` has the member vector[FIELD_VECTORS].
#pragma once

#include "field/field.h"

INLINE void fe_copy(fe *r, const fe *a) {
  UNROLL
  for (int i = 0; i < FIELD_VECTORS; i++) r->vector[i] = a->vector[i];
}

INLINE void fe_select(fe *r, const fe *a, mask m) {
  UNROLL
  for (int i = 0; i < FIELD_VECTORS; i++)
    r->vector[i] = vector_select(splat32(m), a->vector[i], r->vector[i]);
}

INLINE void fe_swap_if(fe *a, fe *b, mask swap) {
  UNROLL
  for (int i = 0; i < FIELD_VECTORS; i++) {
    u32x4 difference = (a->vector[i] ^ b->vector[i]) & splat32(swap);
    a->vector[i] ^= difference, b->vector[i] ^= difference;
  }
}

INLINE void fe_merge(fe *r, const fe *sum, const fe *a, const fe *b, mask a_is_absent,
                     mask b_is_absent) {
  u32x4 take_a = splat32(b_is_absent), take_b = splat32(a_is_absent & ~b_is_absent);
  u32x4 take_sum = splat32(barrier(~(a_is_absent | b_is_absent)));
  UNROLL
  for (int i = 0; i < FIELD_VECTORS; i++)
    r->vector[i] = (sum->vector[i] & take_sum) | (a->vector[i] & take_a) | (b->vector[i] & take_b);
}
