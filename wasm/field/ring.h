// Integers modulo an odd number known at run time, on 32-bit words: scalars, and any modulus
// that has no tuned kernel. The modulus is public; operands are secret and fully reduced.
#pragma once

#include "base/words.h"

#ifndef FIELD_BITS
#error "Include a configuration from wasm/curve first."
#endif

// On a curve every modulus is as wide as the field, so that the loops unroll.
#define RING_MAX_WORDS (FIELD_BITS ? WORDS_FOR_BITS(FIELD_BITS) : 512)

typedef struct {
  uint32_t words, bits;
  uint32_t minus_inverse; // -1/modulus mod 2^32
  uint32_t modulus[RING_MAX_WORDS];
  uint32_t radix[RING_MAX_WORDS], radix_squared[RING_MAX_WORDS]; // Montgomery's is 2^(32 words)
} ring;

INLINE uint32_t ring_words(const ring *m) { return FIELD_BITS ? RING_MAX_WORDS : m->words; }

INLINE uint32_t ring_bytes(const ring *m) { return DIVIDE_UP(m->bits, 8); }

KERNEL mask ring_contains(const ring *m, const uint32_t *a) {
  return words_less(a, m->modulus, ring_words(m));
}

KERNEL mask ring_is_zero(const ring *m, const uint32_t *a) {
  return words_are_zero(a, ring_words(m));
}

INLINE mask ring_contains_nonzero(const ring *m, const uint32_t *a) {
  return ring_contains(m, a) & ~ring_is_zero(m, a);
}

// Reduces a + carry * 2^(32 words), which is below twice the modulus.
KERNEL void ring_reduce_once(const ring *m, uint32_t *r, const uint32_t *a, uint32_t carry) {
  mask borrowed = words_subtract(r, a, m->modulus, ring_words(m));
  words_add_masked(r, r, m->modulus, barrier(borrowed + carry), ring_words(m));
}

KERNEL void ring_add(const ring *m, uint32_t *r, const uint32_t *a, const uint32_t *b) {
  ring_reduce_once(m, r, r, words_add(r, a, b, ring_words(m)));
}

KERNEL void ring_subtract(const ring *m, uint32_t *r, const uint32_t *a, const uint32_t *b) {
  words_add_masked(r, r, m->modulus, words_subtract(r, a, b, ring_words(m)), ring_words(m));
}

KERNEL void ring_negate_if(const ring *m, uint32_t *r, mask negate) {
  uint32_t negated[RING_MAX_WORDS];
  words_subtract(negated, m->modulus, r, ring_words(m));
  words_select(r, negated, negate & ~ring_is_zero(m, r), ring_words(m));
}

// Adds factor b to a sum of n words and a top one, and divides by 2^32. Returns the new top word.
INLINE uint32_t montgomery_row(const ring *m, uint32_t *sum, uint32_t top, uint64_t factor,
                               const uint32_t *b, uint32_t n) {
  uint64_t product = factor * b[0] + sum[0];
  uint64_t quotient = (uint32_t)product * m->minus_inverse;
  uint64_t reduced = quotient * m->modulus[0] + (uint32_t)product;
  for (uint32_t j = 1; j < n; j++) {
    product = factor * b[j] + sum[j] + (product >> 32);
    reduced = quotient * m->modulus[j] + (uint32_t)product + (reduced >> 32);
    sum[j - 1] = (uint32_t)reduced;
  }
  uint64_t last = top + (product >> 32) + (reduced >> 32);
  sum[n - 1] = (uint32_t)last;
  return (uint32_t)(last >> 32);
}

// r = a b / radix. One operand may be unreduced.
KERNEL void ring_montgomery(const ring *m, uint32_t *r, const uint32_t *a, const uint32_t *b) {
  uint32_t n = ring_words(m), sum[RING_MAX_WORDS], top = 0;
  words_zero(sum, n);
  NO_UNROLL
  for (uint32_t i = 0; i < n; i++) top = montgomery_row(m, sum, top, a[i], b, n);
  words_copy(r, sum, n);
  ring_reduce_once(m, r, r, top);
}

// r = a * radix, for any a of the modulus's word count.
INLINE void ring_to_montgomery(const ring *m, uint32_t *r, const uint32_t *a) {
  ring_montgomery(m, r, a, m->radix_squared);
}

KERNEL void ring_multiply(const ring *m, uint32_t *r, const uint32_t *a, const uint32_t *b) {
  ring_montgomery(m, r, a, b);
  ring_to_montgomery(m, r, r);
}

// Reduces a number of one word or more, a modulus-sized chunk at a time. r and a must not overlap.
// Until the end, r need only fit its words. A reduced number plus a chunk that carries out of them
// leaves less than the modulus, so the carry's worth, m->radix, can be added with no second carry.
KERNEL void ring_reduce(const ring *m, uint32_t *r, const uint32_t *a, uint32_t count) {
  const uint32_t n = ring_words(m);
  uint32_t start = (count - 1) / n * n;
  words_resize(r, n, a + start, count - start);
  while (start) {
    ring_to_montgomery(m, r, r);
    const uint32_t carry = words_add(r, r, a + (start -= n), n);
    words_add_masked(r, r, m->radix, mask_from_bit(carry), n);
  }
  if (32 * count >= m->bits) ring_montgomery(m, r, r, m->radix);
}

INLINE void ring_decode(const ring *m, uint32_t *r, const uint8_t *in) {
  words_from_bytes(r, ring_words(m), in, ring_bytes(m));
}

INLINE void ring_encode(const ring *m, uint8_t *out, const uint32_t *a) {
  words_to_bytes(out, ring_bytes(m), a);
}

// Enough for ring_add, ring_subtract and ring_invert. The modulus is odd and at least 3.
COLD void ring_set_modulus(ring *m, const uint32_t *modulus, uint32_t count) {
  m->bits = words_bit_length_vartime(modulus, count);
  m->words = WORDS_FOR_BITS(m->bits);
  words_resize(m->modulus, RING_MAX_WORDS, modulus, m->words);
  m->words = ring_words(m);      // on a curve, a shorter modulus is padded
  uint32_t inverse = modulus[0]; // right modulo 8; each Newton step doubles the precision
  for (int i = 0; i < 4; i++) inverse *= 2 - modulus[0] * inverse;
  m->minus_inverse = 0 - inverse;
}

COLD void ring_init(ring *m, const uint32_t *modulus, uint32_t count) {
  ring_set_modulus(m, modulus, count);
  // Double up to radix * 2^words. Five Montgomery squarings then give radix * 2^(32 words).
  uint32_t *power = m->radix_squared, top = m->bits - 1;
  words_set(power, 0, m->words);
  power[top / 32] = 1u << top % 32;
  for (uint32_t i = top; i < 33 * m->words; i++) ring_add(m, power, power, power);
  for (int i = 0; i < 5; i++) ring_montgomery(m, power, power, power);
  words_set(m->radix, 1, m->words);
  ring_to_montgomery(m, m->radix, m->radix);
}
