// What the sparse field does to limbs without multiplying: sums, carries and packing.
#pragma once

#include "field/field.h"

#define TOP_LIMB (FIELD_LIMBS - 1)
#define TOP_BITS (FIELD_BITS - TOP_LIMB * LIMB_BITS)
#define LIMB_MASK ((1 << LIMB_BITS) - 1)

static const fe EXCESS = {.limb = FIELD_EXCESS};
// A limb of 2^(FIELD_LIMBS LIMB_BITS) modulo p, where the excess is small.
#define FOLD(i) ((int64_t)EXCESS.limb[i] * (1 << (LIMB_BITS - TOP_BITS)))

COLD uint32_t fe_magnitude_vartime(const fe *a) {
  int64_t most = 0, top = a->limb[TOP_LIMB] < 0 ? -(int64_t)a->limb[TOP_LIMB] : a->limb[TOP_LIMB];
  for (int i = 0; i < TOP_LIMB; i++) {
    int64_t size = a->limb[i] < 0 ? -(int64_t)a->limb[i] : a->limb[i];
    if (size > most) most = size;
  }
  return max32((uint32_t)DIVIDE_UP(most, 17 << (LIMB_BITS - 4)),
               (uint32_t)DIVIDE_UP(top, 2 << TOP_BITS));
}

COLD bool fe_is_reduced_vartime(const fe *a) {
  const int32_t slack = 1 << (LIMB_BITS - 5), half = 1 << (TOP_BITS - 1);
  for (int i = 0; i < TOP_LIMB; i++)
    if (a->limb[i] < -slack || a->limb[i] > (1 << LIMB_BITS) + slack) return false;
  return a->limb[TOP_LIMB] > -half && a->limb[TOP_LIMB] < 3 * half - 1;
}

INLINE void fe_add(fe *r, const fe *a, const fe *b) {
  CHECK(fe_magnitude_vartime(a) + fe_magnitude_vartime(b) <= 3);
  UNROLL
  for (int i = 0; i < FIELD_VECTORS; i++) r->vector[i] = a->vector[i] + b->vector[i];
}

INLINE void fe_subtract(fe *r, const fe *a, const fe *b) {
  CHECK(fe_magnitude_vartime(a) + fe_magnitude_vartime(b) <= 3);
  UNROLL
  for (int i = 0; i < FIELD_VECTORS; i++) r->vector[i] = a->vector[i] - b->vector[i];
}

// It takes away p, written with limbs that are all within B/256 of B - 1. A product leaves limbs in
// [0, B), and a carry at most 7B/256 + 4 outside that. So these are below B + 15B/256 + 10 in size,
// which is magnitude 1.
INLINE void fe_add_centred(fe *r, const fe *a, const fe *b) {
  UNROLL
  for (int i = 0; i < FIELD_VECTORS; i++) {
    u32x4 p = splat32(LIMB_MASK) - EXCESS.vector[i] + (u32x4){!i};
    if (i == TOP_LIMB / 4) p[TOP_LIMB % 4] = (1 << TOP_BITS) - 1;
    r->vector[i] = a->vector[i] + b->vector[i] - p;
  }
  CHECK(fe_magnitude_vartime(r) <= 1);
}

// All limbs carry at once, by at most 4. The top limb overflows by at
// most 7 P, which returns as 7 excess: the limbs of the excess are at most B/256.
INLINE void fe_carry(fe *r, const fe *a) {
  CHECK(fe_magnitude_vartime(a) <= 3);
  u32x4 overflow = splat32((uint32_t)(a->limb[TOP_LIMB] >> TOP_BITS)), below = {0};
  UNROLL
  for (int i = 0; i < FIELD_VECTORS; i++) {
    u32x4 keep = splat32(LIMB_MASK), carry = (u32x4)((i32x4)a->vector[i] >> LIMB_BITS);
    if (i == TOP_LIMB / 4) keep[TOP_LIMB % 4] = (1 << TOP_BITS) - 1;
    r->vector[i] = (a->vector[i] & keep) + __builtin_shufflevector(below, carry, 3, 4, 5, 6) +
                   overflow * EXCESS.vector[i];
    below = carry;
  }
  CHECK(fe_is_reduced_vartime(r));
}

INLINE void fe_negate_if(fe *r, mask negate) {
  UNROLL
  for (int i = 0; i < FIELD_VECTORS; i++) r->vector[i] = (r->vector[i] ^ negate) - negate;
  fe_carry(r, r);
}

KERNEL void fe_unpack(fe *r, const uint32_t *words) {
  UNROLL
  for (uint32_t i = 0; i < FIELD_LIMBS; i++)
    r->limb[i] = (int32_t)words_bits(words, FIELD_WORDS, i * LIMB_BITS, LIMB_BITS);
}

KERNEL void fe_pack(uint32_t *words, const fe *a) {
  fe t;
  fe_carry(&t, a); // now within p/2 of [0, p), so floor(t/p) is -1, 0 or 1
  int32_t plain = 0, raised = 0;
  UNROLL
  for (int i = 0; i < FIELD_LIMBS; i++) {
    int bits = i < TOP_LIMB ? LIMB_BITS : TOP_BITS;
    plain = (plain + t.limb[i]) >> bits;
    raised = (raised + t.limb[i] + EXCESS.limb[i]) >> bits;
  }
  int32_t quotient = (int32_t)barrier((uint32_t)raised | mask_negative(plain)), sum = 0;
  uint64_t pending = 0;
  UNROLL
  for (int i = 0, held = 0, out = 0; i < FIELD_LIMBS; i++) {
    int bits = i < TOP_LIMB ? LIMB_BITS : TOP_BITS;
    sum += t.limb[i] + quotient * EXCESS.limb[i];
    pending |= (uint64_t)(sum & ((1 << bits) - 1)) << held;
    sum >>= bits, held += bits;
    if (held >= 32) words[out++] = (uint32_t)pending, pending >>= 32, held -= 32;
    if (i == TOP_LIMB && held) words[out] = (uint32_t)pending;
  }
}

KERNEL mask fe_is_zero(const fe *a) {
  uint32_t words[FIELD_WORDS];
  fe_pack(words, a);
  return words_are_zero(words, FIELD_WORDS);
}

// At magnitude 1, zero is jp with |j| <= 2. The low limb nearly always rules that out.
INLINE bool fe_is_zero_vartime(const fe *a) {
  CHECK(fe_magnitude_vartime(a) <= 1);
  return ((a->limb[0] + 2 * EXCESS.limb[0]) & LIMB_MASK) <= 4 * EXCESS.limb[0] && fe_is_zero(a);
}
