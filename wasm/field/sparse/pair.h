// Two products in the sparse field, side by side in vectors. Read multiply.h first: it makes one
// product in plain integers, with the same reduction (reduce.inc).
//
// The shape of this code suits JavaScriptCore's register allocator. Once long-lived values have
// filled the 16 vector registers of x86, it passes every short-lived one through memory, and takes
// three times as long. So values that can wait are volatile, which makes them wait in memory.
// Constants are read from there too, as engines take up to four instructions to build one.
#pragma once

#include "field/sparse/limbs.h"

// The compiler would otherwise reorder the sums below.
OVERLOADED u64x2 in_order(u64x2 sum) { return (u64x2)hidden((u32x4)sum); }

INLINE u32x4 upper_half(u32x4 x) { return hidden(__builtin_shufflevector(x, x, 2, 3, 2, 3)); }
INLINE u64x2 multiply_lanes(u32x4 a, u32x4 b) { return (u64x2)multiply_low_lanes(a, b); }

// Lane 0 times lane 2, and lane 1 times lane 3.
INLINE u64x2 multiply_halves(u32x4 x) { return multiply_lanes(hidden(x), upper_half(x)); }

static const volatile u64x2 LIMB_MASKS = {LIMB_MASK, LIMB_MASK};
static const volatile u64x2 COLUMN_BIASES = {REST_OF_BIAS(LIMB_BITS), REST_OF_BIAS(LIMB_BITS)};
static const volatile u32x4 FOLDS = {(uint32_t)FOLD(0), (uint32_t)FOLD(0)};

// Fewer slow V8 down, and more slow JavaScriptCore.
#define LIMBS_IN_REGISTERS 10

typedef struct {
  u32x4 limbs[FIELD_LIMBS];
  u64x2 diagonals[FIELD_LIMBS]; // the column bias and a[i] b[i], summed up to each i
  u64x2 all_diagonals;          // the last of those, and the bias again
} waiting_values;

typedef struct {
  u32x4 limbs[4 * FIELD_VECTORS]; // for a b and c d, a limb each of a, c, b and d
  volatile waiting_values *waiting;
  u64x2 limb_mask;
  u64x2 pending[2]; // up to four limbs of each result
  fe *first, *second;
  bool is_square;
} pair_product;

// A high limb waits in memory until the columns have finished with a low one.
INLINE u32x4 limb_for(pair_product *f, int i, int column) {
  if (i >= LIMBS_IN_REGISTERS && column <= i + FIELD_LIMBS - LIMBS_IN_REGISTERS)
    f->limbs[i] = f->waiting->limbs[i];
  return f->limbs[i];
}

// A vector product costs three instructions on x86, so this nearly halves their number with
// Karatsuba's identity:
//   a[i] b[j] + a[j] b[i] = a[i] b[i] + a[j] b[j] - (a[i] - a[j]) (b[i] - b[j])
// Narrow factors keep the differences within 32 bits. Partial sums may wrap round; the column fits.
OVERLOADED u64x2 add_column(u64x2 start, pair_product *f, int column) {
  const int first = column > TOP_LIMB ? column - TOP_LIMB : 0;
  u64x2 sum = {0};
  if (!f->is_square) {
    const volatile waiting_values *w = f->waiting;
    sum = first ? w->all_diagonals - w->diagonals[first - 1] : w->diagonals[column];
  }
  UNROLL
  for (int i = 0; i < FIELD_LIMBS; i++) {
    if (i < first || i >= column - i) continue;
    u32x4 x = limb_for(f, i, column), y = limb_for(f, column - i, column);
    sum = in_order(f->is_square ? sum + multiply_lanes(x, y) : sum - multiply_halves(x - y));
  }
  if (f->is_square) sum = sum + in_order(sum) + COLUMN_BIASES;
  if (f->is_square && column % 2 == 0) {
    u32x4 middle = limb_for(f, column / 2, column);
    sum += multiply_lanes(middle, middle);
  }
  return start + in_order(sum);
}

OVERLOADED u64x2 low_limb(u64x2 sum, const pair_product *f) { return sum & f->limb_mask; }

// A 64-bit vector product takes several instructions on x86.
OVERLOADED u64x2 times_fold(u64x2 limb) {
  u32x4 narrow = __builtin_shufflevector((u32x4)limb, (u32x4)limb, 0, 2, 0, 2);
  return multiply_lanes(hidden(narrow), FOLDS);
}

// Only the top limb has bits above its 32, and they spoil only junk. These shuffles must differ
// from those of pair_load, or JavaScriptCore holds their patterns in registers throughout.
OVERLOADED void put_limb(pair_product *f, int i, u64x2 limb) {
  u64x2 *both = f->pending;
  if (i % 4 == 0) both[1] = (u64x2){0};
  both[i % 4 / 2] = i % 2 ? both[i % 4 / 2] | limb << 32 : limb;
  if (i % 4 < 3 && i < TOP_LIMB) return;
  f->first->vector[i / 4] = (u32x4)__builtin_shufflevector(both[0], both[1], 0, 2);
  f->second->vector[i / 4] = (u32x4)__builtin_shufflevector(both[0], both[1], 1, 3);
}

#define PRODUCT pair_product
#define SUM u64x2
#define LANE uint64_t
#define BIAS SUM_BIAS
#define WAITING volatile
#include "field/sparse/reduce.inc"

INLINE void pair_load(pair_product *f, const fe *a, const fe *b, const fe *c, const fe *d) {
  u64x2 diagonals = COLUMN_BIASES;
  UNROLL
  for (int i = 0; i < FIELD_LIMBS; i++) {
    u32x4 *x = f->limbs + i;
    if (i % 4 == 0 && f->is_square) {
      x[0] = hidden(interleave_low32(a->vector[i / 4], c->vector[i / 4]));
      x[2] = hidden(interleave_high32(a->vector[i / 4], c->vector[i / 4]));
      x[1] = upper_half(x[0]), x[3] = upper_half(x[2]);
    } else if (i % 4 == 0) {
      x[0] = a->vector[i / 4], x[1] = c->vector[i / 4];
      x[2] = b->vector[i / 4], x[3] = d->vector[i / 4];
      transpose(x);
    }
    *x = hidden(*x);
    if (i >= LIMBS_IN_REGISTERS) f->waiting->limbs[i] = *x;
    if (!f->is_square) f->waiting->diagonals[i] = diagonals += multiply_halves(*x);
  }
  if (!f->is_square) f->waiting->all_diagonals = diagonals + COLUMN_BIASES;
  f->limb_mask = LIMB_MASKS;
}

COLD bool fe_is_narrow_vartime(const fe *a) {
  for (int i = 0; i < FIELD_LIMBS; i++)
    for (int j = 0; j < FIELD_LIMBS; j++)
      if ((int64_t)a->limb[i] - a->limb[j] > INT32_MAX) return false;
  return true;
}

INLINE void two_products(fe *r, const fe *a, const fe *b, fe *s, const fe *c, const fe *d,
                         bool are_squares) {
  CHECK(fe_magnitude_vartime(a) * fe_magnitude_vartime(b) <= 3);
  CHECK(fe_magnitude_vartime(c) * fe_magnitude_vartime(d) <= 3);
  CHECK(fe_is_narrow_vartime(a) && fe_is_narrow_vartime(b));
  CHECK(fe_is_narrow_vartime(c) && fe_is_narrow_vartime(d));
  volatile waiting_values waiting;
  pair_product f;
  f.waiting = &waiting, f.first = r, f.second = s, f.is_square = are_squares;
  pair_load(&f, a, b, c, d);
  product_reduce(&f);
  CHECK(fe_is_reduced_vartime(r) && fe_is_reduced_vartime(s));
}

KERNEL void fe_multiply_two(fe *r, const fe *a, const fe *b, fe *s, const fe *c, const fe *d) {
  two_products(r, a, b, s, c, d, false);
}

KERNEL void fe_square_two(fe *r, const fe *a, fe *s, const fe *c) {
  two_products(r, a, a, s, c, c, true);
}

KERNEL void fe_square_each(fe *r, uint32_t count, uint32_t times) {
  while (times--) count == 2 ? fe_square_two(r, r, r + 1, r + 1) : fe_square(r, r);
}
