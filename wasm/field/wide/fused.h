// The back end of field/wide.h for engines that fuse multiply-adds. Its limbs are twice as wide as
// the portable ones, and n is even. fused_convolve.h has their bounds, for N = n + 2.
#pragma once

#include "field/wide/fused_convolve.h"

// 374 limbs of 44 bits, and two more for the reciprocal.
#define WIDE_ROOM 376

typedef struct {
  wide_shape shape;
  limb_base radix;
  // The quotient is estimated from `top_limbs` limbs of a product, starting at `top_start`.
  int top_start, top_limbs;
  _Alignas(16) double minus_p[WIDE_ROOM];
  _Alignas(16) double reciprocal[WIDE_ROOM]; // floor(B^(top_start + top_limbs) / p)
} wide_modulus;

// Balances without a carry chain: a limb whose top bit is set lends it to the next.
KERNEL void wide_from_words(const wide_modulus *m, double *r, int limbs, const uint32_t *words,
                            uint32_t count) {
  typedef uint64_t unaligned __attribute__((aligned(1), may_alias));
  const uint32_t w = m->shape.limb_bits;
  uint64_t lent = 0;
  NO_UNROLL
  for (uint32_t position = 0; limbs--; position += w) {
    uint64_t field;
    if (position / 8 + 8 <= 4 * count)
      field = *(const unaligned *)((const uint8_t *)words + position / 8) >> position % 8;
    else
      field = words_bits(words, count, position, 32) |
              (uint64_t)words_bits(words, count, position + 32, 32) << 32;
    field <<= 64 - w;
    *r++ = (double)(((int64_t)field >> (64 - w)) + (int64_t)lent);
    lent = field >> 63;
  }
}

// The product t is below p^2 <= B^(top_start + top_limbs) / 16 in size, so its limbs end there.
//
// The quotient is within 0.6 of t/p: dropping the limbs below B^top_start <= p/16 costs just over
// 1/32, rounding the reciprocal 1/16, dropping the low blocks of its product n/B^2, and rounding
// the quotient just over 1/2. The remainder is then below 0.15 B^n in size, so it is the only
// number with n balanced limbs in its class modulo B^n, and higher limbs need not be computed.
KERNEL void wide_multiply(const wide_modulus *m, double *r, const double *a, const double *b) {
  const limb_base *k = &m->radix;
  const int blocks = m->shape.limbs >> 1, top_blocks = m->top_limbs >> 1;
  _Alignas(16) double t[2 * WIDE_ROOM], estimate[2 * WIDE_ROOM];
  CHECK(wide_is_valid(&m->shape, a) && wide_is_valid(&m->shape, b));
  require_fusing();
  PAIR(t + 4 * blocks) = (f64x2){0}; // top_limbs is rounded up to be even
  if (a == b)
    convolve_square(convolution_into(k, t, NULL), a, blocks);
  else
    convolve(convolution_into(k, t, NULL), a, b, blocks, 0, 2 * blocks);
  convolve(convolution_into(k, estimate, NULL), t + m->top_start, m->reciprocal, top_blocks,
           top_blocks < 2 ? 0 : top_blocks - 2, 2 * top_blocks);
  const double *quotient = estimate + m->top_limbs;
  convolve(convolution_into(k, r, t), quotient, m->minus_p, blocks, 0, blocks);
  require_fusing();
  CHECK(wide_is_valid(&m->shape, r));
}

COLD void wide_init(wide_modulus *m, const uint32_t *p, uint32_t bits, uint32_t *scaled_reciprocal,
                    uint32_t reciprocal_words) {
  uint32_t w = 51, n;
  do w--, n = 2 * DIVIDE_UP(bits + 2, 2 * w);
  while (10 * (n + 2) > 13u << (53 - w));
  const double base = (double)((int64_t)1 << w);
  m->shape = (wide_shape){w, (int)n, (int)n, base / 2 + n + 2};
  m->radix =
      (limb_base){splat_double(-base),   splat_double(1 / base), splat_double(ROUNDER * base),
                  splat_double(ROUNDER), splat_double(-ROUNDER), splat_double(0.5)};
  const uint32_t start = bits < 5 ? 0 : (bits - 5) / w;
  const uint32_t top = ROUND_UP(DIVIDE_UP(2 * bits + 4, w) - start, 2);
  CHECK(n <= top && top <= n + 2 && start + top <= 2 * n + 2 && n + 2 <= WIDE_ROOM);
  m->top_start = (int)start, m->top_limbs = (int)top;

  wide_from_words(m, m->minus_p, (int)n, p, WORDS_FOR_BITS(bits));
  for (uint32_t i = 0; i < n; i++) m->minus_p[i] = -m->minus_p[i];
  // The reciprocal may want up to 40 more bits. Zeros do, as they move the quotient by 2^-64.
  uint32_t longer[WORDS_FOR_BITS(WIDE_MAX_BITS) + 5] = {0};
  const uint32_t count = sizeof longer / sizeof *longer;
  words_resize(longer + 2, count - 2, scaled_reciprocal, reciprocal_words);
  words_shift_right(longer, longer, 2 * bits + 128 - (start + top) * w, count);
  wide_from_words(m, m->reciprocal, (int)top, longer, count);
}
