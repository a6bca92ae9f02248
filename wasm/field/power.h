// Powers modulo a curve's p or n, by a public exponent. The base may be secret.
//
// Modulo p the products are the field's. Modulo n, hundreds of ring.h's would be slow, so a number
// moves to limbs of 29 bits, whose products can be summed with no carries. With R = 2^(29 limbs), x
// is held as x R modulo n, and below 2n. R exceeds 4n, so a product (a b + q n) / R is below 2n.
#pragma once

#include "base/bytes.h"
#include "field/field.h"

#define POWER_BITS 29
#define POWER_MASK ((1u << POWER_BITS) - 1)
#define POWER_LIMBS DIVIDE_UP(FIELD_BITS + 2, POWER_BITS)
_Static_assert(2 * POWER_LIMBS < 64, "a column's products, each below 2^58, must fit in 64 bits");
_Static_assert(POWER_BITS *POWER_LIMBS >= 32 * FIELD_WORDS, "R must not be below the radix");

#define POWER_VECTORS DIVIDE_UP(POWER_LIMBS, 4)
typedef uint32_t power_limbs[4 * POWER_VECTORS]; // zeros follow the top limb

typedef struct {
  power_limbs limbs;
  uint32_t minus_inverse;
} power_modulus;

// r = a b / R. Each row adds a limb of a times b, and the multiple of n that clears the lowest
// column, which it then drops. A column's two lanes sum those two kinds of product. The next row's
// multiple waits for the lowest column, so that one is a plain number.
KERNEL void power_multiply(const power_modulus *m, uint32_t *r, const uint32_t *a,
                           const uint32_t *b) {
  // Volatile, or the compiler widens them before the loop, and the products become 64-bit ones.
  volatile u32x4 pairs[2 * POWER_VECTORS];
  i64x2 columns[POWER_LIMBS];
  uint64_t lowest = 0;
  UNROLL
  for (int j = 0; j < POWER_VECTORS; j++) {
    pairs[2 * j] = interleave_low32(((const u32x4 *)b)[j], ((const u32x4 *)m->limbs)[j]);
    pairs[2 * j + 1] = interleave_high32(((const u32x4 *)b)[j], ((const u32x4 *)m->limbs)[j]);
  }
  UNROLL
  for (int j = 1; j < POWER_LIMBS; j++) columns[j] = (i64x2){0};
  NO_UNROLL
  for (int i = 0; i < POWER_LIMBS; i++) {
    const uint64_t factor = a[i], low = lowest + factor * b[0];
    const uint64_t quotient = (uint32_t)low * m->minus_inverse & POWER_MASK;
    const u32x4 both = hidden((u32x4)(u64x2){factor | quotient << 32, factor | quotient << 32});
    lowest = (uint64_t)(columns[1][0] + columns[1][1]) + factor * b[1] + quotient * m->limbs[1] +
             ((low + quotient * m->limbs[0]) >> POWER_BITS);
    UNROLL
    for (int j = 2; j < POWER_LIMBS; j += 2) {
      const u32x4 pair = pairs[j / 2];
      columns[j - 1] = columns[j] + multiply_low_lanes(both, pair);
      if (j + 1 < POWER_LIMBS) columns[j] = columns[j + 1] + multiply_high_lanes(both, pair);
    }
  }
  UNROLL
  for (int j = 1; j < POWER_LIMBS; j++) {
    r[j - 1] = (uint32_t)lowest & POWER_MASK;
    lowest = (lowest >> POWER_BITS) + (uint64_t)(columns[j][0] + columns[j][1]);
  }
  r[POWER_LIMBS - 1] = (uint32_t)lowest;
}

COLD void power_limbs_from_words(uint32_t *r, const uint32_t *a) {
  NO_UNROLL
  for (uint32_t i = 0; i < 4 * POWER_VECTORS; i++)
    r[i] = words_bits(a, FIELD_WORDS, POWER_BITS * i, POWER_BITS);
}

// Takes a number below 2^(32 words).
COLD void power_limbs_to_words(uint32_t *r, const uint32_t *a) {
  uint64_t pending = 0;
  NO_UNROLL
  for (uint32_t i = 0, bits = 0; i < FIELD_WORDS; i++, pending >>= 32, bits -= 32) {
    for (; bits < 32; bits += POWER_BITS) pending |= (uint64_t)*a++ << bits;
    r[i] = (uint32_t)pending;
  }
}

typedef union {
  fe element;
  power_limbs limbs;
} power_operand;

// r = r a, modulo m or with none in the field.
KERNEL void power_step(const power_modulus *m, power_operand *r, const power_operand *a) {
  if (m)
    power_multiply(m, r->limbs, r->limbs, a->limbs);
  else
    r == a ? fe_square(&r->element, &r->element)
           : fe_multiply(&r->element, &r->element, &a->element);
}

// r = r^exponent, by sliding windows.
COLD void power_by_windows_vartime(const power_modulus *m, power_operand *r,
                                   const uint32_t *exponent) {
  enum { WIDEST = 5 };
  power_operand odd_powers[1 << (WIDEST - 1)];
  const uint32_t length = words_bit_length_vartime(exponent, FIELD_WORDS);
  const uint32_t widest = length > 64 ? WIDEST : 1;
  bytes_copy(&odd_powers[0], r, sizeof *r);
  power_step(m, r, r);
  for (uint32_t i = 1; i < 1u << (widest - 1); i++) {
    bytes_copy(&odd_powers[i], &odd_powers[i - 1], sizeof *r);
    power_step(m, &odd_powers[i], r);
  }
  for (uint32_t left = length, width; left; left -= width) {
    // A window is one zero, or else starts and ends with a one.
    width = min32(widest, left);
    uint32_t window = words_bits(exponent, FIELD_WORDS, left - width, width);
    if (!(window >> (width - 1))) width = 1, window = 0;
    for (; window && !(window & 1); window >>= 1) width--;
    if (left == length) {
      bytes_copy(r, &odd_powers[window / 2], sizeof *r);
    } else {
      for (uint32_t i = 0; i < width; i++) power_step(m, r, r);
      if (window) power_step(m, r, &odd_powers[window / 2]);
    }
  }
}

// r = r^exponent, modulo p or n. Both have FIELD_WORDS words, and the exponent is not 0.
COLD void ring_power_vartime(const ring *m, uint32_t *r, const uint32_t *exponent) {
  power_operand power;
  if (m == &field) {
    fe_from_words(&power.element, r);
    power_by_windows_vartime(NULL, &power, exponent);
    fe_to_words(r, &power.element);
    return;
  }
  static const power_limbs ONE = {1};
  power_modulus modulus;
  modulus.minus_inverse = m->minus_inverse;
  power_limbs_from_words(modulus.limbs, m->modulus);
  ring_to_montgomery(m, r, r);
  NO_UNROLL
  for (int i = 32 * FIELD_WORDS; i < POWER_BITS * POWER_LIMBS; i++) ring_add(m, r, r, r);
  power_limbs_from_words(power.limbs, r);
  power_by_windows_vartime(&modulus, &power, exponent);
  power_multiply(&modulus, power.limbs, power.limbs, ONE); // at most n
  power_limbs_to_words(r, power.limbs);
  ring_reduce_once(m, r, r, 0);
}
