// Products in the fused field.
//
// Column k of a product is the sum of a[i] b[j] over i + j = k. Each of these terms has up to 96
// bits, and a fused multiply-add, which rounds only once, splits it without loss. Let U be twice
// the unit of column k + 1. The column's `high` starts as rounder(U), so that it moves in steps of
// U, and each term does
//
//   next = x y + high             rounds: next - high is x y to a multiple of U
//   low += x y + (high - next)    exact: what the rounding dropped, at most U/2 in size
//   high = next
//
// Then the column is low + (high - rounder(U)). Its high part belongs to the next column, so
// digit k is column k's low part plus column k - 1's high part. The digits add up to the product.
// The split is that of Emmart, Zheng and Weems, "Faster modular exponentiation using double
// precision floating point arithmetic on the GPU", but these sums stay in doubles.
//
// There are three ways to reduce, with e = 2^FIELD_BITS - p:
//   FOLD_FACTOR  For a small e. A term past the top limb takes b[j] e / 2^FIELD_BITS for b[j], and
//                joins column k - FIELD_LIMBS. The top column's high part wraps round likewise.
//   FOLD_DIGITS  Columns go from the top down. Each digit past the top limb, times
//                e / 2^FIELD_BITS, makes further terms of lower columns.
//   MONTGOMERY   For p = -1 modulo two limbs. Columns go from the bottom up. Adding digit k times p
//                clears that digit, and makes further terms of higher columns: the digit times each
//                limb of p + 1. The digits past the top limb are the result.
// One round of carries then leaves one term.
//
// All of that is exact if no high part reaches 2^52 units of the next column, which is 2^51 U, and
// no low part or digit reaches 2^53 of its own. The factors' terms multiply to at most 4 R^2, where
// R is FIELD_REDUCED_TERMS. Adding up the size of each term, with every limb at its bound, gives
// these powers of two. The last is the top limb over 2^FIELD_BITS, before the carry.
//
//   prime       terms in a column   high    low     digit   overflow
//   25519        6                  51.3    45.6    51.9    6.9
//   secp256k1    7                  50.1    45.6    50.2    7.4
//   P-256        9                  50.4    47.2    50.5    6.5
//   P-384       10                  51.1    51.4    52.1    4.1
//   P-521       11                  51.9    51.5    52.7    5.1
//
// For example, P-384's column 7 has 8 terms of at most 4 (2^47)^2 units, which is 2^51 units of
// column 8, and two of a digit times 2^32 + 1, which are far smaller. Each of the 10 leaves at most
// 2^48 in the low part. tests/checked/fused.test.js does the sums for every column.
#pragma once

#include "field/fused/limbs.h"

#define FOLDS_FACTOR (FIELD_REDUCTION == FOLD_FACTOR)
#define IS_MONTGOMERY (FIELD_REDUCTION == MONTGOMERY)
#define COLUMNS (FOLDS_FACTOR ? FIELD_LIMBS : 2 * FIELD_LIMBS - 1)
// A sum's terms wait for each other, so this many sums take turns. More would spill registers.
#define SUMS_AT_ONCE 3

// What a reduction multiplies by, for the column j above the lowest that it adds to.
INLINE double reducer(int j) {
  if (!IS_MONTGOMERY) return EXCESS[j] * power_of_two(-FIELD_BITS);
  return j ? (j == TOP_LIMB ? power_of_two(FIELD_BITS) : 0) - EXCESS[j] : 0;
}

INLINE double column_unit(int k) { return power_of_two(limb_start(k) - 2 * FIELD_SCALE_BITS); }

static f64x2 column_starts[2][COLUMNS], reducers[FIELD_LIMBS];

COLD void columns_init(void) {
  for (int count = 1; count <= 2; count++)
    for (int i = 0; i < count * COLUMNS + count % 2; i++)
      column_starts[count - 1][i / 2][i % 2] = rounder(2 * column_unit(i / count + 1));
  for (int j = 0; j < FIELD_LIMBS; j++) reducers[j] = both(reducer(j));
}

// One product or two. Rows are as for carry_row, but have columns in place of limbs.
typedef struct {
  int count;
  bool are_squares; // only if there are two
  f64x2 *a;         // a[i] of each product, or a[i] twice
  f64x2 *b;         // a row
  f64x2 *highs, *lows, fold;
} products;

// The vector with entry i of a row that has `length` entries for each product. Outside the row
// there are zeros, but FOLD_FACTOR continues it below its start.
INLINE f64x2 vector_with(const products *p, const f64x2 *row, int length, int i) {
  length *= p->count;
  if (FOLDS_FACTOR && i < 0) return row[(i + length) / 2] * p->fold;
  return i >= 0 && i < length ? row[i / 2] : both(0);
}

// The two entries that start at a row's k-th limb or column.
INLINE f64x2 vector_at(const products *p, const f64x2 *row, int length, int k) {
  const int i = k * p->count, odd = length * p->count % 2; // then folding moves lanes
  return lanes(vector_with(p, row, length, i), i + (i < 0 && FOLDS_FACTOR && odd),
               vector_with(p, row, length, i + 1), i + 1 + (i < -1 && FOLDS_FACTOR && odd));
}

// Whether that vector has a limb in either lane.
INLINE bool has_limb(const products *p, int k) { return k * p->count >= -1 && k <= TOP_LIMB; }

// The column at which vector v starts.
INLINE int column_of(const products *p, int v) { return 2 * v / p->count; }

INLINE void check_units(const products *p, f64x2 x, int k, int bits) {
  for (int lane = 0; CHECKED && lane < 2; lane++)
    CHECK(__builtin_fabs(x[lane]) < power_of_two(bits) * column_unit(k + lane / p->count));
}

// The vector with entry i of the FIELD_LIMBS digits from the `first`, whose columns are finished.
INLINE f64x2 digits_with(const products *p, int first, int i) {
  if (i < 0 || i >= FIELD_LIMBS * p->count) return both(0);
  const int v = (first * p->count + i) / 2, k = column_of(p, v);
  f64x2 digits = p->lows[v];
  if (FOLDS_FACTOR || k || p->count == 1) digits += vector_at(p, p->highs, COLUMNS, k - 1);
  check_units(p, digits, k, 53);
  return digits;
}

// Entries i and j of those digits.
INLINE f64x2 two_digits(const products *p, int first, int i, int j) {
  return lanes(digits_with(p, first, i), i, digits_with(p, first, j), j);
}

INLINE void add_term(products *p, int v, f64x2 x, f64x2 y) {
  const f64x2 next = multiply_add(x, y, p->highs[v]);
  // Without hidden(), the compiler puts all these additions off to the end.
  p->lows[v] = (f64x2)hidden((u32x4)(p->lows[v] + multiply_add(x, y, p->highs[v] - next)));
  p->highs[v] = next;
  check_units(p, p->lows[v], column_of(p, v), 53);
  check_units(p, next - column_starts[p->count - 1][v], column_of(p, v) + 1, 52);
}

// A square has a[i] a[j] and a[j] a[i] as one term.
INLINE void add_product_term(products *p, int v, int i) {
  const int j = column_of(p, v) - i, limb = FOLDS_FACTOR && j < 0 ? j + FIELD_LIMBS : j;
  if (!has_limb(p, limb) || (p->are_squares && i > limb)) return;
  const f64x2 x = p->are_squares && i < limb ? p->a[i] + p->a[i] : p->a[i];
  add_term(p, v, x, vector_at(p, p->b, FIELD_LIMBS, j));
}

INLINE void finish_columns(products *p, int v) {
  const int first = IS_MONTGOMERY ? 0 : FIELD_LIMBS;
  UNROLL
  for (int j = TOP_LIMB; j >= 0; j--) {
    const int k = column_of(p, v) - j, i = k * p->count;
    if (FOLDS_FACTOR || reducer(j) == 0 || !has_limb(p, k)) continue;
    add_term(p, v, two_digits(p, first, i, i + 1), reducers[j]);
  }
  p->highs[v] -= column_starts[p->count - 1][v];
}

INLINE void sum_columns(products *p) {
  const int vectors = DIVIDE_UP(COLUMNS * p->count, 2);
  const int first = IS_MONTGOMERY ? 0 : vectors - 1, step = IS_MONTGOMERY ? 1 : -1;
  UNROLL
  for (int done = 0; done < vectors; done += SUMS_AT_ONCE) {
#define EACH_SUM                                                                                   \
  UNROLL                                                                                           \
  for (int n = 0, v = first + step * done; n < SUMS_AT_ONCE; n++, v += step)                       \
    if (v >= 0 && v < vectors)
    EACH_SUM p->highs[v] = column_starts[p->count - 1][v];
    UNROLL
    for (int i = 0; i < FIELD_LIMBS; i++) EACH_SUM add_product_term(p, v, i);
    EACH_SUM finish_columns(p, v);
#undef EACH_SUM
  }
}

// Leaves the row of results, carried, in place of b.
INLINE void multiply_rows(f64x2 *b, f64x2 *a, int count, bool are_squares) {
  f64x2 highs[COLUMNS], lows[2 * FIELD_LIMBS];
  products p = {count, are_squares, a, b, highs, lows, FOLDS_FACTOR ? reducers[0] : both(0)};
  UNROLL
  for (int v = 0; v < 2 * FIELD_LIMBS; v++) lows[v] = both(-0.0); // adding to 0 would take work
  sum_columns(&p);
  UNROLL
  for (int i = 0; i < FIELD_LIMBS * count; i += 2)
    b[i / 2] = two_digits(&p, IS_MONTGOMERY ? FIELD_LIMBS : 0, i, i + 1);
  carry_row(b, b, count);
  require_fusing();
}

INLINE void check_factors(const fe *a, const fe *b) {
  CHECK(fe_terms_vartime(a) * fe_terms_vartime(b) <= 4 * FIELD_REDUCED_TERMS * FIELD_REDUCED_TERMS);
}

INLINE void interleave(f64x2 *row, const fe *a, const fe *b) {
  UNROLL
  for (int k = 0; k < FIELD_LIMBS; k++) row[k] = lanes(a->limbs[k / 2], k, b->limbs[k / 2], k);
}

INLINE void separate(fe *r, fe *s, const f64x2 *row) {
  UNROLL
  for (int k = 0; k < FIELD_LIMBS; k += 2) {
    const f64x2 next = k < TOP_LIMB ? row[k + 1] : both(0);
    r->limbs[k / 2] = lanes(row[k], 0, next, 0), s->limbs[k / 2] = lanes(row[k], 1, next, 1);
  }
  CHECK(fe_terms_vartime(r) <= 1 && fe_terms_vartime(s) <= 1);
}

// These three are no KERNELs, so that a HOT_FORMULA can take copies of them.
static void fe_multiply(fe *r, const fe *a, const fe *b) {
  check_factors(a, b);
  typedef double unaligned __attribute__((aligned(1), may_alias)); // as an fe may be
  f64x2 x[FIELD_LIMBS], y[FIELD_VECTORS];
  UNROLL
  for (int k = 0; k < FIELD_LIMBS; k++)
    x[k] = both(((const unaligned *)a)[k]), y[k / 2] = b->limbs[k / 2];
  multiply_rows(y, x, 1, false);
  UNROLL
  for (int v = 0; v < FIELD_VECTORS; v++) r->limbs[v] = y[v];
  CHECK(fe_terms_vartime(r) <= 1);
}

// Neighbouring columns of a square have too few terms in common to save any time.
INLINE void fe_square(fe *r, const fe *a) { fe_multiply(r, a, a); }

static void fe_multiply_two(fe *r, const fe *a, const fe *b, fe *s, const fe *c, const fe *d) {
  check_factors(a, b), check_factors(c, d);
  f64x2 x[FIELD_LIMBS], y[FIELD_LIMBS];
  interleave(x, a, c), interleave(y, b, d);
  multiply_rows(y, x, 2, false);
  separate(r, s, y);
}

// The elements stay in their lanes from one squaring to the next.
INLINE void square_two_times(fe *r, const fe *a, fe *s, const fe *c, uint32_t times) {
  check_factors(a, a), check_factors(c, c);
  f64x2 y[FIELD_LIMBS];
  interleave(y, a, c);
  NO_UNROLL
  do multiply_rows(y, y, 2, true);
  while (--times);
  separate(r, s, y);
}

static void fe_square_two(fe *r, const fe *a, fe *s, const fe *c) {
  square_two_times(r, a, s, c, 1);
}

KERNEL void fe_square_each(fe *r, uint32_t count, uint32_t times) {
  square_two_times(r, r, r + count - 1, r + count - 1, times);
}

// Each limb's product is split at the limb's end. The part above is at most 2^22 units of the next
// limb, and 2^27 if it wraps round, so adding it there leaves one term.
INLINE void fe_multiply_small(fe *r, const fe *a, uint32_t factor) {
  check_factors(a, a), CHECK(factor >> 20 == 0);
  f64x2 highs[FIELD_VECTORS], lows[FIELD_VECTORS];
  const products p = {.count = 1, .fold = reducers[0]};
  UNROLL
  for (int v = 0; v < FIELD_VECTORS; v++) {
    const f64x2 start = limb_constants.rounders[0][v];
    const f64x2 next = multiply_add(a->limbs[v], both(factor), start);
    highs[v] = next - start, lows[v] = multiply_add(a->limbs[v], both(factor), start - next);
  }
  UNROLL
  for (int v = 0; v < FIELD_VECTORS; v++)
    r->limbs[v] = lows[v] + vector_at(&p, highs, FIELD_LIMBS, 2 * v - 1);
  require_fusing();
  CHECK(fe_terms_vartime(r) <= 1);
}
