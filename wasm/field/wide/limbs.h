// A value modulo p, in both back ends of field/wide.h.
//
// It lies in (-p, p) and has n limbs of w bits, with n w >= bits + 2, and then zeros to the end of
// its span. With B = 2^w, limbs are balanced: little more than B/2 in size. Every double is a whole
// number or half of one, so none is ever subnormal.
#pragma once

#include "base/fused.h"
#include "base/words.h"

#define WIDE_MAX_BITS 16384

typedef struct {
  uint32_t limb_bits;
  int limbs, span; // the span is even
  double limb_bound;
} wide_shape;

#define PAIR(pointer) (*(f64x2 *)(pointer))
#define LANES(a, b, first, second) __builtin_shufflevector(a, b, first, second)
INLINE f64x2 splat_double(double x) { return (f64x2){x, x}; }

// Added to a number below 2^51 in size, this rounds it to a whole one, held in the sum's low bits.
#define ROUNDER 0x1.8p52

// Hides where a pointer came from. Otherwise the optimiser rebases a loop's addresses on one
// counter, and each needs an addition of its own in place of a load's constant offset.
#define REBASE(pointer) __asm__("" : "+r"(pointer))

// Returns x, having checked that it cannot have been rounded.
INLINE f64x2 exact(f64x2 x) {
  CHECK(x[0] > -0x1p53 && x[0] < 0x1p53 && x[1] > -0x1p53 && x[1] < 0x1p53);
  return x;
}

// These two take an even count.
KERNEL void limbs_zero(double *r, int count) {
  NO_UNROLL
  for (int i = 0; i < count; i += 2) PAIR(r + i) = (f64x2){0};
}

KERNEL void limbs_copy(double *r, const double *a, int count) {
  for (int i = 0; i < count; i += 2) PAIR(r + i) = PAIR(a + i);
}

COLD bool limbs_are_balanced(const wide_shape *s, const double *a, int count) {
  for (int i = 0; i < count; i++)
    if (!(a[i] >= -s->limb_bound && a[i] <= s->limb_bound) || a[i] != (double)(int64_t)a[i])
      return false;
  return true;
}

COLD bool wide_is_valid(const wide_shape *s, const double *a) {
  for (int i = s->limbs; i < s->span; i++)
    if (a[i] != 0) return false;
  return limbs_are_balanced(s, a, s->limbs);
}

// A conversion may branch on its operand's range.
INLINE int64_t limb_to_integer(double limb) {
  union {
    double real;
    int64_t bits;
  } shifted = {limb + ROUNDER}, zero = {ROUNDER};
  return shifted.bits - zero.bits;
}

// Writes the value modulo 2^(32 count), and returns whether it is negative.
KERNEL mask wide_to_words(const wide_shape *s, uint32_t *words, uint32_t count, const double *a) {
  // A fused module's limb goes in two pieces, so that `pending` cannot overflow. Limbs that start
  // a whole word above the last are zero.
  const uint32_t w = s->limb_bits, low_bits = FUSED ? 25 : 0;
  int64_t pending = 0;
  uint32_t held = 0, written = 0;
  NO_UNROLL
  for (int i = 0; i < s->limbs && held < 32; i++) {
    const int64_t limb = limb_to_integer(a[i]);
    UNROLL
    for (int is_high = 0; is_high < 2; is_high++) {
      if (!is_high && !low_bits) continue;
      pending += (is_high ? limb >> low_bits : limb & ((1 << 25) - 1)) * ((int64_t)1 << held);
      held += is_high ? w - low_bits : low_bits;
      if (held >= 32 && written < count)
        words[written++] = (uint32_t)pending, pending >>= 32, held -= 32;
    }
  }
  for (; written < count; pending >>= 32) words[written++] = (uint32_t)pending;
  return mask_negative((int32_t)(pending >> 32));
}
