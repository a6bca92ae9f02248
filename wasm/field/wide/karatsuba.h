// Karatsuba's identity on blocks of six limbs, held in pairs of doubles.
//
// Applied three ways over a block's pairs and two ways within each pair, it multiplies two blocks
// with 18 products of linear forms in place of 36 of limbs. So a number's blocks are each
// spread into their forms once, each of the 18 is convolved along the blocks (convolve.h), and each
// block of columns is gathered once. Unlike a split into halves, this saves as much on a square,
// or on half of the columns, as on a whole product.
//
// Let there be L blocks, and let no product of two limbs exceed T in size. A form is a signed sum
// of at most four limbs, so a sum of up to L products of forms is at most 16 L T. So is every
// value that gathering forms: once terms cancel, each is a signed sum of at most 16 L products of
// limbs. All are integers, so nothing rounds while 16 L T <= 2^53.
#pragma once

#include "field/wide/limbs.h"

#define BLOCK_LIMBS 6
#define SPREAD_PAIRS 9

// For a block of pairs a, b and c, the first six are a, b, c, a - b, a - c and b - c. The last
// three hold, in that order, the difference between the lanes of each of those.
typedef struct {
  _Alignas(16) f64x2 pair[SPREAD_PAIRS];
} spread_block;

INLINE void spread_zero(spread_block *r) {
  UNROLL
  for (int k = 0; k < SPREAD_PAIRS; k++) r->pair[k] = (f64x2){0};
}

KERNEL void spread_from_limbs(spread_block *r, const double *limbs, int blocks) {
  NO_UNROLL
  for (const spread_block *end = r + blocks; r < end; r++, limbs += BLOCK_LIMBS) {
    REBASE(r);
    REBASE(limbs);
    f64x2 a = PAIR(limbs), b = PAIR(limbs + 2), c = PAIR(limbs + 4);
    f64x2 x[6] = {a, b, c, a - b, a - c, b - c};
    UNROLL
    for (int k = 0; k < 6; k += 2) {
      r->pair[k] = x[k], r->pair[k + 1] = x[k + 1];
      r->pair[6 + k / 2] = LANES(x[k], x[k + 1], 0, 2) - LANES(x[k], x[k + 1], 1, 3);
    }
  }
}

// From the products of a, b, c and their differences, the five coefficients of the product of two
// quadratics. The top two spill into the next block.
INLINE void gather_thirds(f64x2 *r, f64x2 *spill, const f64x2 *products) {
  f64x2 aa = products[0], bb = products[1], cc = products[2], both = exact(aa + bb);
  r[0] = exact(aa + spill[0]);
  r[1] = exact(exact(both - products[3]) + spill[1]);
  r[2] = exact(exact(both + cc) - products[4]);
  spill[0] = exact(exact(bb + cc) - products[5]), spill[1] = cc;
}

// Six columns from each block of sums. If the sums start above a product's lowest block, the
// first five columns lack what the block below would have spilled.
KERNEL void columns_from_spread(double *r, const spread_block *sums, int blocks) {
  f64x2 spills[2][2] = {{{0}}}, before = {0};
  NO_UNROLL
  for (const spread_block *end = sums + blocks; sums < end; sums++, r += BLOCK_LIMBS) {
    REBASE(r);
    REBASE(sums);
    f64x2 of_differences[6], crossed[3], straight[3];
    UNROLL
    for (int k = 0; k < 6; k++) of_differences[k] = splat_double(sums->pair[6 + k / 2][k % 2]);
    gather_thirds(crossed, spills[0], of_differences);
    gather_thirds(straight, spills[1], sums->pair);
    // (e + o x)(e' + o' x) = e e' + (e e' + o o' - (e - o)(e' - o')) x + o o' x^2
    UNROLL
    for (int k = 0; k < 3; before = straight[k++]) {
      f64x2 sum = LANES(straight[k], straight[k], 0, 0) + LANES(before, straight[k], 1, 3);
      PAIR(r + 2 * k) = exact(exact(sum) - LANES((f64x2){0}, crossed[k], 0, 2));
    }
  }
}
