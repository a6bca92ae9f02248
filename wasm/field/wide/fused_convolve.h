// Products of numbers with limbs of up to 50 bits, which come out with their limbs balanced again.
//
// A running sum `high` starts at ROUNDER B, where doubles are B apart. A fused multiply-add adds a
// product to it, rounded to a multiple of B. A second one gives just what that rounding lost, which
// `low` sums. This is the split of Emmart, Zheng and Weems, "Faster modular exponentiation using
// double precision floating point arithmetic on the GPU", with the sums kept in doubles.
//
// A block is two limbs. Block i of a times block j of b adds to block i + j of the result: a's even
// limb to its two columns, and a's odd limb to the columns one higher. Each has sums of its own.
//
// Bounds. Let no operand have more than N limbs, with N B <= 1.3 * 2^53 and N < 2^9 < 2^44 <= B.
// Let limbs be at most B/2 + N in size, so that a product of two is below 1.001 B^2/4.
// - A sum has at most N/2 terms. So `high` moves by less than 1.01 N B^2/8 < 2^51 B, and stays
//   where doubles are B apart. Each step of it is exact, and so is the remainder of at most B/2.
// - `low` stays within N B/4. A column is two lows and two highs over B, so below 0.76 N B < 2^53.
// - A square sums half of each column, in multiples of 1/2, and has one more remainder for it. That
//   adds at most B to the column, as an addend does, and N >= limbs + 2 leaves room for either.
// - A column's carry is at most 0.76 N + 1/2 <= N, so one round of carries restores the limbs.
#pragma once

#include "base/fused.h"
#include "field/wide/limbs.h"

// Constants, which V8 loads sooner than it makes them.
typedef struct {
  f64x2 minus_base, shrink; // -B and 1/B
  f64x2 start;              // ROUNDER B
  f64x2 rounder, minus_rounder, half;
} limb_base;

typedef struct {
  f64x2 high, low;
} split_sum;

typedef struct {
  split_sum even, odd;
} block_sums;

// A convolution under way: where its blocks go, and what the last one passes on to the next.
typedef struct {
  const limb_base *k;
  double *out;
  const double *addend; // or NULL
  bool is_square;
  f64x2 high, odd_columns, carries;
} convolution;

// Adding this zero changes no double, so the compiler leaves the addition out.
#define NOTHING splat_double(-0.0)

INLINE convolution convolution_into(const limb_base *k, double *out, const double *addend) {
  return (convolution){k, out, addend, false, NOTHING, NOTHING, NOTHING};
}

INLINE split_sum sum_of(f64x2 start, f64x2 a, f64x2 b) {
  const f64x2 high = multiply_add(a, b, start);
  return (split_sum){high, multiply_add(a, b, start - high)};
}

INLINE void sum_add(split_sum *s, f64x2 a, f64x2 b) {
  const split_sum next = sum_of(s->high, a, b);
  *s = (split_sum){next.high, exact(s->low + next.low)};
}

INLINE block_sums block_of(const limb_base *k, const double *a, f64x2 b) {
  return (block_sums){sum_of(k->start, splat_double(a[0]), b),
                      sum_of(k->start, splat_double(a[1]), b)};
}

INLINE block_sums block_of_nothing(const limb_base *k) {
  return (block_sums){{k->start, NOTHING}, {k->start, NOTHING}};
}

INLINE void block_add(block_sums *s, const double *a, f64x2 b) {
  sum_add(&s->even, splat_double(a[0]), b);
  sum_add(&s->odd, splat_double(a[1]), b);
}

INLINE f64x2 high_half(const limb_base *k, const split_sum *s) {
  const f64x2 half = multiply_add(s->high, k->shrink, k->minus_rounder);
  exact(4 * half);
  return half;
}

// Turns the sums into block c of the result.
INLINE void block_finish(convolution *v, const block_sums *s, int c) {
  const limb_base *k = v->k;
  const f64x2 odd_columns = exact(s->odd.low + high_half(k, &s->even));
  f64x2 columns = exact(s->even.low + v->high) + LANES(v->odd_columns, odd_columns, 1, 2);
  if (v->is_square) columns += columns;
  if (v->addend) columns += PAIR(v->addend + 2 * c);
  const f64x2 carries = multiply_add(exact(columns), k->shrink, k->rounder) + k->minus_rounder;
  PAIR(v->out + 2 * c) =
      multiply_add(carries, k->minus_base, columns) + LANES(v->carries, carries, 1, 2);
  v->high = high_half(k, &s->odd), v->odd_columns = odd_columns, v->carries = carries;
}

INLINE void tile_add(block_sums *s, const double *a, const double *b) {
  block_add(&s[0], a, PAIR(b));
  block_add(&s[1], a, PAIR(b + 2));
}

// A tile is blocks c and c + 1, whose four sums keep the processor busy while each waits on its
// last multiply-add. This adds the terms that both have, for blocks `from` up to `to` of a.
INLINE void tile_finish(convolution *v, block_sums *s, const double *a, const double *b, int c,
                        int from, int to) {
  const double *end = a + 2 * to;
  a += 2 * from, b += 2 * (c - from);
  if ((to - from) % 2) tile_add(s, a, b), a += 2, b -= 2;
  NO_UNROLL
  for (b -= 2; a < end; a += 4, b -= 4) {
    REBASE(a);
    REBASE(b);
    tile_add(s, a, b + 2);
    tile_add(s, a + 2, b);
  }
  block_finish(v, &s[0], c);
  block_finish(v, &s[1], c + 1);
}

// Blocks `first` up to `end` of a b, where each factor has `blocks` blocks. An odd count starts
// with block 0 or ends with block 2 blocks - 1, which are the shortest.
INLINE void convolve(convolution v, const double *a, const double *b, int blocks, int first,
                     int end) {
  int c = first;
  if (!first && end % 2) {
    const block_sums s = block_of(v.k, a, PAIR(b));
    block_finish(&v, &s, c++);
  }
  NO_UNROLL
  for (; c + 1 < blocks; c += 2) {
    block_sums s[2] = {block_of_nothing(v.k), block_of(v.k, a + 2 * (c + 1), PAIR(b))};
    tile_finish(&v, s, a, b, c, 0, c + 1);
  }
  NO_UNROLL
  for (; c + 1 < end; c += 2) {
    const int edge = c + 1 - blocks;
    block_sums s[2] = {block_of(v.k, a + 2 * edge, PAIR(b + 2 * (blocks - 1))),
                       block_of_nothing(v.k)};
    tile_finish(&v, s, a, b, c, edge + 1, blocks);
  }
  if (c < end) {
    const block_sums s = block_of_nothing(v.k);
    block_finish(&v, &s, c);
  }
}

// All blocks of a^2. It takes each product once and doubles the columns, so the diagonal counts
// half.
INLINE void convolve_square(convolution v, const double *a, int blocks) {
  v.is_square = true;
  NO_UNROLL
  for (int middle = 0; middle < blocks - 1; middle++) {
    const int c = 2 * middle, edge = c + 1 - blocks;
    block_sums s[2] = {block_of(v.k, a + c, PAIR(a + c) * v.k->half),
                       block_of(v.k, a + c, PAIR(a + c + 2))};
    if (edge >= 0) block_add(&s[0], a + 2 * edge, PAIR(a + 2 * (blocks - 1)));
    tile_finish(&v, s, a, a, c, edge < 0 ? 0 : edge + 1, middle);
  }
  const int c = 2 * (blocks - 1);
  block_sums s[2] = {block_of(v.k, a + c, PAIR(a + c) * v.k->half), block_of_nothing(v.k)};
  tile_finish(&v, s, a, a, c, 0, 0);
}
