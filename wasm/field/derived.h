// What any back end of field.h derives from its products: conversion, inversion and powers.
#pragma once

#include "field/field.h"
#include "field/inverse.h"

// A product divides by the scale, so a product with one of these changes an element's scale.
static fe FE_UNSCALED_ONE, FE_SCALE_SQUARED, FE_SCALE_CUBED, FE_TO_STORED, FE_FROM_STORED;

// The limbs of 2^exponent, which may be negative.
COLD void unpack_power_of_two(fe *r, int exponent) {
  uint32_t power[FIELD_WORDS] = {1};
  for (int i = 0; i < __builtin_abs(exponent); i++) ring_add(&field, power, power, power);
  if (exponent < 0) ring_invert(&field, power, power);
  fe_unpack(r, power);
}

COLD void derived_init(void) {
  static const uint32_t PRIME_WORDS[FIELD_WORDS] = FIELD_PRIME;
  uint32_t p[FIELD_WORDS];
  words_from_constant(p, PRIME_WORDS, FIELD_WORDS);
  ring_init(&field, p, FIELD_WORDS);
  unpack_power_of_two(&FE_UNSCALED_ONE, 0);
  unpack_power_of_two(&FE_ONE, FIELD_SCALE_BITS);
  if (FIELD_SCALE_BITS) {
    unpack_power_of_two(&FE_SCALE_SQUARED, 2 * FIELD_SCALE_BITS);
    fe_multiply(&FE_SCALE_CUBED, &FE_SCALE_SQUARED, &FE_SCALE_SQUARED);
  }
  if (FIELD_SCALE_BITS != STORED_SCALE_BITS) {
    unpack_power_of_two(&FE_TO_STORED, STORED_SCALE_BITS);
    unpack_power_of_two(&FE_FROM_STORED, 2 * FIELD_SCALE_BITS - STORED_SCALE_BITS);
  }
}

INLINE void packed_rescale(uint32_t *words, const fe *factor) {
  if (FIELD_SCALE_BITS == STORED_SCALE_BITS) return;
  fe t;
  fe_unpack(&t, words);
  fe_multiply(&t, &t, factor);
  fe_pack(words, &t);
}

INLINE void packed_to_stored(uint32_t *words) { packed_rescale(words, &FE_TO_STORED); }
INLINE void packed_from_stored(uint32_t *words) { packed_rescale(words, &FE_FROM_STORED); }

KERNEL void fe_from_words(fe *r, const uint32_t *words) {
  fe_unpack(r, words);
  if (FIELD_SCALE_BITS) fe_multiply(r, r, &FE_SCALE_SQUARED);
}

KERNEL void fe_to_words(uint32_t *words, const fe *a) {
  fe plain;
  if (FIELD_SCALE_BITS) fe_multiply(&plain, a, &FE_UNSCALED_ONE);
  fe_pack(words, FIELD_SCALE_BITS ? &plain : a);
}

KERNEL mask fe_decode(fe *r, const uint8_t *in) {
  uint32_t words[FIELD_WORDS];
  ring_decode(&field, words, in);
  mask in_range = ring_contains(&field, words);
  for (int i = 0; i < FIELD_WORDS; i++) words[i] &= in_range;
  fe_from_words(r, words);
  return in_range;
}

// An odd number below 2^(FIELD_BITS - 1), and so below p.
KERNEL void fe_from_random(fe *r, const uint32_t *random) {
  uint32_t words[FIELD_WORDS];
  words_copy(words, random, FIELD_WORDS);
  words[0] |= 1;
  words[FIELD_WORDS - 1] &= (1u << (FIELD_BITS - 1) % 32) - 1;
  fe_unpack(r, words);
}

COLD void fe_from_constant(fe *r, const uint32_t high_first[FIELD_WORDS]) {
  uint32_t words[FIELD_WORDS];
  words_from_constant(words, high_first, FIELD_WORDS);
  fe_from_words(r, words);
}

KERNEL uint32_t fe_parity(const fe *a) {
  uint32_t words[FIELD_WORDS];
  fe_to_words(words, a);
  return words[0] & 1;
}

INLINE mask fe_equal(const fe *a, const fe *b) {
  fe difference;
  fe_subtract(&difference, a, b);
  return fe_is_zero(&difference);
}

KERNEL void fe_invert(fe *r, const fe *a) {
  uint32_t words[FIELD_WORDS];
  fe_pack(words, a);
  ring_invert(&field, words, words);
  fe_unpack(r, words);
  if (FIELD_SCALE_BITS) fe_multiply(r, r, &FE_SCALE_CUBED);
}

// Montgomery's trick. The even and the odd ones have separate running products, so that those can
// go in pairs.
KERNEL void fe_invert_all(fe *first, size_t stride, uint32_t count, fe *products) {
#define VALUE(i) ((fe *)((uint8_t *)first + (i) * stride))
  CHECK(count);
  if (count == 1) {
    fe_invert(first, first);
    return;
  }
  const uint32_t last = count - 1;
  fe both, inverses[2];
  for (uint32_t i = 0; i < 2; i++) fe_copy(&products[i], VALUE(i));
  for (uint32_t i = 2; i < count; i += 2) {
    uint32_t j = min32(i + 1, last);
    fe_multiply_two(&products[i], &products[i - 2], VALUE(i), &products[j], &products[j - 2],
                    VALUE(j));
  }
  fe_multiply(&both, &products[last], &products[last - 1]);
  fe_invert(&both, &both);
  fe_multiply_two(&inverses[last % 2], &both, &products[last - 1], &inverses[count % 2], &both,
                  &products[last]);
  for (uint32_t i = last; i > 1; i--) {
    fe *inverse = &inverses[i % 2];
    fe_multiply_two(VALUE(i), inverse, &products[i - 2], inverse, inverse, VALUE(i));
  }
  for (uint32_t i = 0; i < 2; i++) fe_copy(VALUE(i), &inverses[i]);
#undef VALUE
}

KERNEL void copy_each(fe *r, const fe *a, uint32_t count) {
  NO_UNROLL
  for (uint32_t i = 0; i < count; i++) fe_copy(&r[i], &a[i]);
}

KERNEL void multiply_each(fe *r, const fe *a, uint32_t count) {
  count == 2 ? fe_multiply_two(r, r, a, r + 1, r + 1, a + 1) : fe_multiply(r, r, a);
}

#define RUN_LEVELS 6

// The highest level at which p has a run of 2^level ones just below bit `end`, and not below bit
// `start`. It is -1 if the first bit is 0.
KERNEL int run_level(uint32_t start, uint32_t end) {
  int level = -1;
  NO_UNROLL
  for (uint32_t run = 1; level < RUN_LEVELS - 1 && run <= end - start; run *= 2, level++)
    if (words_bits(field.modulus, FIELD_WORDS, end - run, run) != MASK_TRUE >> (32 - run)) break;
  return level;
}

// The standards' primes are long runs of ones, so the only stored powers are a^(2^(2^level) - 1).
KERNEL void fe_powers_of_shifted_prime(fe *r, const fe *a, uint32_t count, uint32_t shift) {
  fe runs[RUN_LEVELS][2];
  copy_each(r, a, count);
  NO_UNROLL
  for (int level = 0; level < RUN_LEVELS; level++) {
    if (level)
      fe_square_each(r, count, 1u << (level - 1)), multiply_each(r, runs[level - 1], count);
    copy_each(runs[level], r, count);
  }
  const int first = run_level(shift, FIELD_BITS);
  copy_each(r, runs[first], count);
  // r is the power for the bits above `done`, and those down to `left` are zeros.
  uint32_t done = FIELD_BITS - (1u << first);
  for (uint32_t left = done; left > shift;) {
    const int level = run_level(shift, left);
    left -= level < 0 ? 1 : 1u << level;
    if (level >= 0 || left == shift) fe_square_each(r, count, done - left), done = left;
    if (level >= 0) multiply_each(r, runs[level], count);
  }
}
