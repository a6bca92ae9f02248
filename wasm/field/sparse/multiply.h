// Products in the sparse field, one at a time.
#pragma once

#include "field/sparse/limbs.h"

// Keeps additions in the order written. The compiler would build trees, which spill registers.
OVERLOADED int64_t in_order(int64_t sum) {
  __asm__ volatile("" : "+r"(sum));
  return sum;
}

typedef struct {
  int64_t a[FIELD_LIMBS], b[FIELD_LIMBS];
  fe *result;
  bool is_square;
} single_product;

// start + the column. In a long product every other term is added straight to `start`: that ties
// each column to the one before, or V8 starts many at once and spills them all.
OVERLOADED int64_t add_column(int64_t start, const single_product *f, int column) {
  int64_t sum = 0;
  UNROLL
  for (int i = 0; i < FIELD_LIMBS; i++) {
    int j = column - i;
    if (j < 0 || j >= FIELD_LIMBS || (f->is_square && i >= j)) continue;
    int64_t *target = FIELD_LIMBS > 16 && !f->is_square && i % 2 ? &start : &sum;
    *target = in_order(*target + f->a[i] * f->b[j]);
  }
  if (f->is_square) sum = 2 * sum + (column % 2 ? 0 : f->a[column / 2] * f->a[column / 2]);
  return start + sum;
}

OVERLOADED int64_t low_limb(int64_t sum, const single_product *f) {
  (void)f;
  return sum & LIMB_MASK;
}

OVERLOADED int64_t times_fold(int64_t limb) { return limb * FOLD(0); }

OVERLOADED void put_limb(single_product *f, int i, int64_t limb) {
  f->result->limb[i] = (int32_t)limb;
}

#define PRODUCT single_product
#define SUM int64_t
#define LANE int64_t
#define BIAS 0
#define WAITING
#include "field/sparse/reduce.inc"

INLINE void product(fe *r, const fe *a, const fe *b, bool is_square) {
  CHECK(fe_magnitude_vartime(a) * fe_magnitude_vartime(b) <= 3);
  single_product f;
  f.result = r, f.is_square = is_square;
  UNROLL
  for (int i = 0; i < FIELD_LIMBS; i++) f.a[i] = a->limb[i], f.b[i] = b->limb[i];
  product_reduce(&f);
  CHECK(fe_is_reduced_vartime(r));
}

KERNEL void fe_multiply(fe *r, const fe *a, const fe *b) { product(r, a, b, false); }
KERNEL void fe_square(fe *r, const fe *a) { product(r, a, a, true); }

// The top limb's overflow goes first, so one chain of carries does. Its last is below 2^21.
INLINE void fe_multiply_small(fe *r, const fe *a, uint32_t factor) {
  CHECK(fe_magnitude_vartime(a) <= 1 && factor >> 20 == 0);
  const int64_t top = (int64_t)a->limb[TOP_LIMB] * factor;
  int64_t sum = (top >> TOP_BITS) * EXCESS.limb[0];
  UNROLL
  for (int i = 0; i < TOP_LIMB; i++) {
    sum += (int64_t)a->limb[i] * factor;
    r->limb[i] = (int32_t)(sum & LIMB_MASK);
    sum >>= LIMB_BITS;
  }
  r->limb[TOP_LIMB] = (int32_t)(sum + (top & ((1 << TOP_BITS) - 1)));
  CHECK(fe_is_reduced_vartime(r));
}
