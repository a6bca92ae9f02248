// Arithmetic modulo the order, in constant time. An operand is big-endian and as wide as the order.
// The result replaces the first. An operand that is not below the order gives INVALID_ELEMENT.
#pragma once

#include "module/group_exports.h"

// Unlike a scheme's scalar, it holds any order that a group modulo p may have.
typedef uint32_t residue[RING_MAX_WORDS];

// Whether a scalar is in range is public: the call fails if it is not.
KERNEL status scalar_argument(uint32_t *r, const uint8_t *in) {
  REQUIRE(group_order());
  ring_decode(group_order(), r, in);
  return declassified(ring_contains(group_order(), r)) ? OK : INVALID_ELEMENT;
}

status EXPORT(scalar_check)(const uint8_t *a) {
  residue value;
  return scalar_argument(value, a);
}

typedef void ring_operation(const ring *m, uint32_t *r, const uint32_t *a, const uint32_t *b);

INLINE status scalar_combine(ring_operation *operation, uint8_t *a, const uint8_t *b) {
  residue left, right;
  TRY(scalar_argument(left, a));
  TRY(scalar_argument(right, b));
  operation(group_order(), left, left, right);
  ring_encode(group_order(), a, left);
  return OK;
}

status EXPORT(scalar_add)(uint8_t *a, const uint8_t *b) { return scalar_combine(ring_add, a, b); }

status EXPORT(scalar_subtract)(uint8_t *a, const uint8_t *b) {
  return scalar_combine(ring_subtract, a, b);
}

status EXPORT(scalar_multiply)(uint8_t *a, const uint8_t *b) {
  return scalar_combine(ring_multiply, a, b);
}

status EXPORT(scalar_invert)(uint8_t *a) {
  residue value;
  TRY(scalar_argument(value, a));
  mask is_invertible = ring_invert(group_order(), value, value);
  ring_encode(group_order(), a, value);
  // Whether there is an inverse is public: the call fails if not.
  return declassified(is_invertible) ? OK : REJECTED;
}

enum BOUNDARY { MAX_REDUCED_BYTES = 16384 };

// Takes any number, of any length up to the limit. `out` may overlap it.
status EXPORT(scalar_reduce)(uint8_t *out, const uint8_t *in, uint32_t length) {
  residue value;
  REQUIRE(group_order() && length <= MAX_REDUCED_BYTES);
  uint32_t count = length / 4 + 1, *words = heap_borrow(4 * count);
  if (!words) return OUT_OF_MEMORY;
  words_from_bytes(words, count, in, length);
  ring_reduce(group_order(), value, words, count);
  ring_encode(group_order(), out, value);
  return giving_memory_back(OK);
}
