// The back end of field/wide.h for any engine. No product or sum is ever rounded.
//
// A value's span ends with a block. Its limbs are at most B/2 + 2^(53 - 2w) + 1 in size, so a
// product of two is below T = 1.001 B^2/4. The longest operand has n + 3 limbs, in L blocks.
// Nothing rounds while 16 L T <= 2^53 (karatsuba.h), and w is the widest that keeps to that:
//   w = 23 for L <= 31, w = 22 for L <= 127.
#pragma once

#include "field/wide/convolve.h"

#define WIDE_MAX_BLOCKS 125
// Room for any value, and for the block of zeros that wide_carry writes after it.
#define WIDE_ROOM (BLOCK_LIMBS * (WIDE_MAX_BLOCKS + 1))

typedef struct {
  wide_shape shape;
  int blocks;
  int long_blocks; // for n + 3 limbs
  // Eight limbs fill w bytes. For each half of them, the bytes that each limb's word is read from,
  // and the power of two that lifts the limb to the top of that word.
  u8x16 picks[2];
  u32x4 lifts[2];
  spread_block minus_p[WIDE_MAX_BLOCKS];
  // floor(B^2n / p) <= 4 B^(n+1), as the top n + 2 limbs of the long blocks
  spread_block reciprocal[WIDE_MAX_BLOCKS];
} wide_modulus;

// Balances without a carry chain: a limb whose top bit is set lends it to the next. It takes eight
// limbs at a time for as long as that reads nothing past the words.
KERNEL void wide_from_words(const wide_modulus *m, double *r, int limbs, const uint32_t *words,
                            uint32_t count) {
  const uint32_t w = m->shape.limb_bits;
  const uint8_t *in = (const uint8_t *)words;
  const double *end = r + limbs;
  uint32_t byte = 0;
  i32x4 before = {0};
  NO_UNROLL
  for (; r + 8 <= end && byte + w / 2 + 16 <= 4 * count; byte += w) {
    UNROLL
    for (uint32_t half = 0; half < 2; half++, r += 4) {
      u8x16 bytes = *(const u8x16 *)(in + byte + half * (w / 2));
      i32x4 fields = (i32x4)((u32x4)pick_bytes(bytes, m->picks[half]) * m->lifts[half]);
      i32x4 below = __builtin_shufflevector(before, fields, 3, 4, 5, 6);
      i32x4 balanced = (fields >> (32 - w)) - (below >> 31);
      PAIR(r) = __builtin_convertvector(LANES(balanced, balanced, 0, 1), f64x2);
      PAIR(r + 2) = __builtin_convertvector(LANES(balanced, balanced, 2, 3), f64x2);
      before = fields;
    }
  }
  uint32_t lent = (uint32_t)before[3] >> 31;
  NO_UNROLL
  for (uint32_t position = 8 * byte; r < end; r++, position += w) {
    uint32_t field = words_bits(words, count, position, w) << (32 - w);
    *r = ((int32_t)field >> (32 - w)) + (int32_t)lent;
    lent = field >> 31;
  }
}

// Columns of up to 2^53 to balanced limbs, modulo B^count, and then a block of zeros. All columns
// carry at once, twice: by at most 2^(53 - w), then by at most 2^(53 - 2w) + 1.
KERNEL void wide_carry(const wide_modulus *m, double *r, const double *columns, int count) {
  const double base = (double)(1 << m->shape.limb_bits);
  const f64x2 magic = splat_double(ROUNDER * base), shrink = splat_double(1 / base);
  f64x2 carries[2] = {{0}, {0}};
  NO_UNROLL
  for (int i = 0; i < count; i += 2) {
    f64x2 x = exact(PAIR(columns + i));
    UNROLL
    for (int pass = 0; pass < 2; pass++) {
      f64x2 high = (x + magic) - magic, carry = high * shrink; // the nearest multiple of B
      x = (x - high) + LANES(carries[pass], carry, 1, 2);
      carries[pass] = carry;
    }
    PAIR(r + i) = x;
  }
  UNROLL
  for (int i = 0; i < BLOCK_LIMBS; i += 2) PAIR(r + count + i) = (f64x2){0};
  CHECK(limbs_are_balanced(&m->shape, r, count));
}

// The stack is wiped after every call, so a product's steps share their memory.
typedef struct {
  spread_block first[WIDE_MAX_BLOCKS + 1], sums[2 * WIDE_MAX_BLOCKS];
  union {
    spread_block second[WIDE_MAX_BLOCKS];
    struct {
      double product[BLOCK_LIMBS + 2 * WIDE_ROOM]; // after zeros, which serve n < 3
      double limbs[BLOCK_LIMBS + WIDE_ROOM];
    };
  };
} wide_scratch;

// Reduces the columns t of a product, below p^2 <= B^2n / 16 in size, and overwrites them.
//
// The quotient is within 0.6 of t/p: dropping the columns of t below n - 3 costs n/B, rounding the
// reciprocal 1/16, dropping the low columns of its product n/4B, and rounding the quotient just
// over 1/2. The remainder is then below 0.15 B^n in size, so it is the only number with n balanced
// limbs in its class modulo B^n, and higher columns need not be computed. Those that are sum at
// most 2n <= 12 L products of limbs.
INLINE void wide_reduce(const wide_modulus *m, double *r, double *t, wide_scratch *s) {
  const int n = m->shape.limbs, blocks = m->blocks, long_blocks = m->long_blocks;
  wide_carry(m, s->limbs, t + n - 3, n + 3);
  spread_from_limbs(s->first, s->limbs, long_blocks);
  convolve_high(s->sums, s->first, m->reciprocal, long_blocks, long_blocks);
  columns_from_spread(s->limbs, s->sums + long_blocks - 1, long_blocks + 1);
  // The sixth column is the first that is complete. It and the next are the quotient's fraction.
  double *fraction = s->limbs + BLOCK_LIMBS - 1, *quotient = fraction + 2;
  wide_carry(m, fraction, fraction, n + 2);

  spread_from_limbs(s->first, quotient, blocks);
  convolve_low(s->sums, s->first, m->minus_p, blocks);
  columns_from_spread(s->limbs, s->sums, blocks);
  for (int i = 0; i < n; i += 2) PAIR(t + i) += PAIR(s->limbs + i);
  wide_carry(m, r, t, n);
}

// b is a for a square.
KERNEL void wide_multiply(const wide_modulus *m, double *r, const double *a, const double *b) {
  const int blocks = m->blocks;
  CHECK(wide_is_valid(&m->shape, a) && wide_is_valid(&m->shape, b));
  wide_scratch s;
  spread_from_limbs(s.first, a, blocks);
  if (a == b) {
    convolve_square(s.sums, s.first, blocks);
  } else {
    spread_from_limbs(s.second, b, blocks);
    convolve_low(s.sums, s.first, s.second, blocks);
    convolve_high(s.sums, s.first, s.second, blocks, blocks - 1);
  }
  double *t = s.product + BLOCK_LIMBS;
  // wide_carry reads whole pairs, so it may look one column past the last.
  PAIR(t - 2) = PAIR(t + 2 * m->shape.span) = (f64x2){0};
  columns_from_spread(t, s.sums, 2 * blocks);
  wide_reduce(m, r, t, &s);
}

COLD void wide_init_unpacking(wide_modulus *m) {
  const uint32_t w = m->shape.limb_bits;
  for (uint32_t i = 0; i < 8; i++) {
    uint32_t half = i / 4, lane = i % 4, start = i * w - half * 8 * (w / 2);
    for (uint32_t j = 0; j < 4; j++) m->picks[half][4 * lane + j] = (uint8_t)(start / 8 + j);
    m->lifts[half][lane] = 1u << (32 - w - start % 8);
  }
}

COLD void wide_init(wide_modulus *m, const uint32_t *p, uint32_t bits, uint32_t *scaled_reciprocal,
                    uint32_t reciprocal_words) {
  uint32_t w = bits + 2 <= (31 * BLOCK_LIMBS - 3) * 23 ? 23 : 22, n = DIVIDE_UP(bits + 2, w);
  m->blocks = DIVIDE_UP((int)n, BLOCK_LIMBS);
  m->shape =
      (wide_shape){w, (int)n, BLOCK_LIMBS * m->blocks, (1 << (w - 1)) + (1 << (53 - 2 * w)) + 1};
  m->long_blocks = DIVIDE_UP(m->shape.limbs + 3, BLOCK_LIMBS);
  wide_init_unpacking(m);
  double limbs[WIDE_ROOM];
  wide_from_words(m, limbs, m->shape.span, p, WORDS_FOR_BITS(bits));
  for (uint32_t i = 0; i < n; i++) limbs[i] = -limbs[i];
  spread_from_limbs(m->minus_p, limbs, m->blocks);
  words_shift_right(scaled_reciprocal, scaled_reciprocal, 2 * bits + 64 - 2 * n * w,
                    reciprocal_words);
  limbs_zero(limbs, BLOCK_LIMBS);
  double *top = limbs + BLOCK_LIMBS * m->long_blocks - (n + 2);
  wide_from_words(m, top, m->shape.limbs + 2, scaled_reciprocal, reciprocal_words);
  spread_from_limbs(m->reciprocal, limbs, m->long_blocks);
}
