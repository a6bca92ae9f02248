// Numbers modulo the group's order, as schemes use them. They cross the module's boundary
// big-endian, as wide as the order.
#pragma once

#include "base/secret.h"
#include "base/status.h"
#include "field/inverse.h"
#include "group/group.h"

// A scheme's order has at most 544 bits.
#define SCALAR_WORDS (RING_MAX_WORDS < 17 ? RING_MAX_WORDS : 17)
typedef uint32_t scalar[SCALAR_WORDS];

INLINE bool group_suits_schemes(void) {
  return group_order() && group_order()->words <= SCALAR_WORDS;
}

// Returns whether the number is from 1 to n - 1.
KERNEL mask scalar_decode_nonzero(uint32_t *r, const uint8_t *in) {
  words_from_bytes(r, SCALAR_WORDS, in, ring_bytes(group_order()));
  return ring_contains_nonzero(group_order(), r);
}

INLINE status secret_key_decode(uint32_t *r, const uint8_t *in) {
  // Whether a key is in range is public: the call fails if it is not.
  return declassified(scalar_decode_nonzero(r, in)) ? OK : INVALID_KEY;
}

// RFC 6979's bits2int: the leftmost bits, as many as the order has.
KERNEL void scalar_from_leftmost_bits(uint32_t *r, const uint8_t *in, uint32_t length) {
  const ring *n = group_order();
  length = min32(length, ring_bytes(n));
  words_from_bytes(r, SCALAR_WORDS, in, length);
  if (8 * length > n->bits) words_shift_right(r, r, 8 * length - n->bits, ring_words(n));
}

// The same, modulo the order.
KERNEL void scalar_from_digest(uint32_t *r, const uint8_t *digest, uint32_t length) {
  scalar_from_leftmost_bits(r, digest, length);
  ring_reduce_once(group_order(), r, r, 0);
}

KERNEL mask scalar_is_high(const uint32_t *s) {
  scalar negated;
  words_subtract(negated, group_order()->modulus, s, ring_words(group_order()));
  return words_less(negated, s, ring_words(group_order()));
}

// r = seed mod d + 1, where d = n - 1 (FIPS 186-5, A.2.1). d is even, which rules out Montgomery's
// reduction, so this is long division by bytes.
//
// Each step has x = 256 r + a byte, below 256 d. Its quotient is estimated from the top 16 bits of
// d rounded up, and the same bits of x rounded down. That is never too much, and before its own
// rounding is less than 2^-6 too little, so what is left is below 2 d.
KERNEL SMALL void scalar_from_seed(uint32_t *r, const uint8_t *seed, uint32_t length) {
  const ring *n = group_order();
  const uint32_t words = ring_words(n) + 1, shift = max32(n->bits, 16) - 16;
  uint32_t d[SCALAR_WORDS + 1], x[SCALAR_WORDS + 1], less[SCALAR_WORDS + 1];
  words_resize(d, words, n->modulus, ring_words(n));
  d[0]--;
  const uint64_t reciprocal = (1ull << 40) / (words_bits(d, words, shift, 16) + (shift != 0));
  uint32_t done = min32(length, (n->bits - 1) / 8); // so many bytes are below d as they stand
  words_from_bytes(x, words, seed, done);
  NO_UNROLL
  for (; done < length; done++) {
    words_scale(x, 256, seed[done], words);
    const int64_t quotient = (uint32_t)(words_bits(x, words, shift, 24) * reciprocal >> 40);
    int64_t carry = 0; // the quotient is below 256, so this stays below 2^41 in size
    for (uint32_t i = 0; i < words; i++) {
      carry += x[i] - quotient * d[i];
      x[i] = (uint32_t)carry;
      carry >>= 32;
    }
    words_select(x, less, ~words_subtract(less, x, d, words), words);
  }
  words_scale(x, 1, 1, words);
  words_copy(r, x, ring_words(n));
}

// Montgomery's trick, for nonzero values. The stray powers of the radix cancel, and each inverse
// is scaled by it once. With `random`, every product and the one inversion are of blinded numbers.
KERNEL void scalars_invert_all(scalar *inverses, const scalar *values, uint32_t count,
                               const uint32_t *random) {
  const ring *n = group_order();
  scalar inverse, blind;
  if (random) {
    ring_montgomery(n, blind, random, n->radix);
    blind[0] |= ring_is_zero(n, blind) & 1;
    ring_montgomery(n, inverses[0], blind, values[0]);
  } else {
    words_copy(inverses[0], values[0], ring_words(n));
  }
  for (uint32_t i = 1; i < count; i++) ring_montgomery(n, inverses[i], inverses[i - 1], values[i]);
  ring_invert(n, inverse, inverses[count - 1]);
  ring_to_montgomery(n, inverse, inverse);
  for (uint32_t i = count - 1; i; i--) {
    ring_montgomery(n, inverses[i], inverse, inverses[i - 1]);
    ring_montgomery(n, inverse, inverse, values[i]);
  }
  if (random) ring_montgomery(n, inverse, inverse, blind);
  words_copy(inverses[0], inverse, ring_words(n));
}
