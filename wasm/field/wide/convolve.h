// Convolutions of spread blocks (karatsuba.h, which has the bounds), over L blocks.
//
// Column c sums a[i] b[c - i]. The low L columns make a triangle of products, and the high L make
// the same triangle read from the top down, so `way` is 1 or -1 and one loop serves both. It takes
// four columns at a time, for which each term costs two loads.
#pragma once

#include "field/wide/karatsuba.h"

#define TILE 4

// A tile is four blocks in a row, named by its lowest address. This is the k-th along the way.
#define AT(tile, k) (tile)[SPREAD_PAIRS * (way > 0 ? (k) : TILE - 1 - (k))]

typedef struct {
  f64x2 sums[TILE];
  f64x2 window[TILE - 1]; // the forms of b that the next term shares with the last
} tile_state;

// The terms that only some of the four columns have, from the first tile of b.
INLINE void tile_start(tile_state *s, const f64x2 *a, const f64x2 *b, int way) {
  UNROLL
  for (int c = 0; c < TILE; c++) {
    s->sums[c] = AT(a, c) * AT(b, 0);
    UNROLL
    for (int k = 0; k < c; k++) s->sums[c] += AT(a, k) * AT(b, c - k);
    if (c) s->window[c - 1] = AT(b, c);
  }
}

// A square takes each product once and doubles the sums, so those on the diagonal count half. Until
// they are doubled the sums are multiples of 1/2, and at most 2^52, so they are exact too.
INLINE void tile_start_square(tile_state *s, const f64x2 *middle, int way) {
  f64x2 a = AT(middle, 0), b = AT(middle, 1), c = AT(middle, 2), d = AT(middle, 3);
  *s = (tile_state){{a * a * 0.5, a * b, a * c + b * b * 0.5, a * d + b * c}, {b, c, d}};
}

// Adds terms k and k + 1 of a tile, going back along a and on along b.
INLINE void tile_add_two(tile_state *s, const f64x2 *a, const f64x2 *b, int k, int way) {
  f64x2 first = AT(a, TILE - 1 - k), second = AT(a, TILE - 2 - k);
  f64x2 y[TILE + 1] = {s->window[0], s->window[1], s->window[2], AT(b, k), AT(b, k + 1)};
  UNROLL
  for (int c = 0; c < TILE; c++) s->sums[c] += first * y[c] + second * y[c + 1];
  UNROLL
  for (int c = 0; c < TILE - 1; c++) s->window[c] = y[c + 2];
}

// Adds 2 * `twos` terms. The test in the middle also keeps V8 from loading a whole tile at once,
// and running out of registers.
INLINE void tile_add(tile_state *s, const f64x2 *a, const f64x2 *b, int twos, int way) {
  if (!twos) return;
  NO_UNROLL
  do {
    a -= way * TILE * SPREAD_PAIRS, b += way * TILE * SPREAD_PAIRS;
    REBASE(a);
    REBASE(b);
    tile_add_two(s, a, b, 0, way);
    if (twos == 1) break;
    tile_add_two(s, a, b, 2, way);
  } while (twos -= 2);
}

// The last of an odd number of terms: a's first form, with b's from the tile's first column on.
INLINE void tile_add_last(tile_state *s, f64x2 first, const f64x2 *b, int way) {
  UNROLL
  for (int c = 0; c < TILE; c++) s->sums[c] += first * (c < TILE - 1 ? s->window[c] : AT(b, c));
}

// The first `count` columns, fewer than a tile. The pointers are to the blocks where the way
// starts.
INLINE void corner(spread_block *r, const spread_block *a, const spread_block *b, int count,
                   int way) {
  UNROLL
  for (int column = 0; column < TILE - 1; column++) {
    if (column == count) break;
    NO_UNROLL
    for (int k = 0; k < SPREAD_PAIRS; k++) {
      f64x2 sum = a->pair[k] * b[way * column].pair[k];
      UNROLL
      for (int i = 1; i <= column; i++) sum += a[way * i].pair[k] * b[way * (column - i)].pair[k];
      r[way * column].pair[k] = sum;
    }
  }
}

// The same for any count, which for a square is even. Tiles take the longest columns.
INLINE void triangle(spread_block *r, const spread_block *a, const spread_block *b, int count,
                     int way, bool is_square) {
  const int lowest = way > 0 ? 0 : 1 - TILE, leftover = count & (TILE - 1);
  corner(r, a, b, leftover, way);
  NO_UNROLL
  for (int column = leftover; column < count; column += TILE) {
    const int terms = column >> is_square; // that all four columns have
    const f64x2 *x = (const f64x2 *)(a + way * terms + lowest), *y = (const f64x2 *)(b + lowest);
    f64x2 *out = (f64x2 *)(r + way * column + lowest);
    NO_UNROLL
    for (const f64x2 *end = out + SPREAD_PAIRS; out < end; out++, x++, y++) {
      REBASE(out);
      REBASE(x);
      REBASE(y);
      tile_state s;
      if (is_square)
        tile_start_square(&s, x, way);
      else
        tile_start(&s, x, y, way);
      tile_add(&s, x, is_square ? x : y, terms >> 1, way);
      if (terms & 1)
        tile_add_last(&s, AT(x - way * terms * SPREAD_PAIRS, 0), y + way * column * SPREAD_PAIRS,
                      way);
      UNROLL
      for (int c = 0; c < TILE; c++) AT(out, c) = exact(is_square ? s.sums[c] * 2 : s.sums[c]);
    }
  }
}

// Columns 0 to L - 1.
KERNEL void convolve_low(spread_block *r, const spread_block *a, const spread_block *b,
                         int blocks) {
  triangle(r, a, b, blocks, 1, false);
}

// The `count` columns up to 2L - 2, and a zero after them.
KERNEL void convolve_high(spread_block *r, const spread_block *a, const spread_block *b, int blocks,
                          int count) {
  triangle(r + 2 * blocks - 2, a + blocks - 1, b + blocks - 1, count, -1, false);
  spread_zero(r + 2 * blocks - 1);
}

// Columns 0 to 2L - 2, and a zero. To make both counts even, it puts a block of zeros after a.
KERNEL void convolve_square(spread_block *r, spread_block *a, int blocks) {
  spread_zero(a + blocks);
  triangle(r, a, a, (blocks + 1) & ~1, 1, true);
  triangle(r + 2 * blocks - 2, a + blocks - 1, a + blocks - 1, blocks & ~1, -1, true);
  spread_zero(r + 2 * blocks - 1);
}
