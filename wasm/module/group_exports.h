// Group operations on encoded elements. Scalars are big-endian, in DIVIDE_UP(bits, 8) bytes.
#pragma once

#include "method/variable/multi_scalar.h"
#include "module/hash_exports.h"
#include "scheme/any_multiple.h"

INLINE bool is_scalar_width(uint32_t bits) { return bits >= 1 && bits <= MAX_SCALAR_BITS; }

// An element may be secret, but whether it is one at all is public: the call fails if not.
KERNEL status decode_argument(element *r, const uint8_t *in) {
  return declassified(element_decode(r, in)) ? OK : INVALID_ELEMENT;
}

status EXPORT(element_check)(const uint8_t *a) {
  element decoded;
  return decode_argument(&decoded, a);
}

// Constant time.
status EXPORT(add)(uint8_t *out, const uint8_t *a, const uint8_t *b) {
  element sum, other;
  TRY(decode_argument(&sum, a));
  TRY(decode_argument(&other, b));
  element_add(&sum, &sum, &other);
  element_encode(out, &sum);
  return OK;
}

// Converts `count` scalars to words, in borrowed memory. Returns NULL when that has run out.
KERNEL uint32_t *scalars_decode(const uint8_t *in, uint32_t bits, uint32_t count) {
  uint32_t words = WORDS_FOR_BITS(bits), length = DIVIDE_UP(bits, 8);
  uint32_t *scalars = heap_borrow(4 * words * count);
  for (uint32_t i = 0; scalars && i < count; i++)
    words_from_bytes(scalars + i * words, words, in + i * length, length);
  return scalars;
}

KERNEL status multiply_secretly(uint8_t *out, element *base, const uint32_t *k, uint32_t bits,
                                const blinding_random *random) {
  _Alignas(16) uint8_t entry[MAX_ENTRY_BYTES];
  if (!k) return OUT_OF_MEMORY;
  TRY(secret_multiple_of(entry, base, k, bits, random));
  entry_encode(out, entry);
  return OK;
}

// Constant time in the scalar and the base. On a curve, `random` blinds a scalar that is below the
// order and as wide; otherwise it is NULL.
status EXPORT(multiply)(uint8_t *out, const uint8_t *base, const uint8_t *k, uint32_t bits,
                        const blinding_random *random) {
  element decoded;
  REQUIRE(is_scalar_width(bits) && (!random || (GROUP_IS_CURVE && bits == group_order()->bits)));
  TRY(decode_argument(&decoded, base));
  return giving_memory_back(
      multiply_secretly(out, &decoded, scalars_decode(k, bits, 1), bits, random));
}

enum BOUNDARY { MAX_SUM_TERMS = 4096 };

KERNEL SMALL status sum_encoded_vartime(uint8_t *out, const uint8_t *bases, const uint32_t *scalars,
                                        uint32_t words, uint32_t count) {
  element sum, *decoded = heap_borrow(count * (uint32_t)sizeof(element));
  term_storage *storage = heap_borrow(count * (uint32_t)sizeof(term_storage));
  term *terms = heap_borrow(count * TERMS_FOR_A_MULTIPLE * (uint32_t)sizeof(term));
  if (!scalars || !decoded || !storage || !terms) return OUT_OF_MEMORY;
  sum_terms s = {.terms = terms};
  for (uint32_t i = 0; i < count; i++) {
    TRY(decode_argument(&decoded[i], bases + i * element_bytes()));
    s.count +=
        make_terms_vartime(terms + s.count, &storage[i], &decoded[i], scalars + i * words, words);
  }
  if (!multi_scalar_vartime(&sum, &s, words)) return OUT_OF_MEMORY;
  element_encode(out, &sum);
  return OK;
}

// The sum of `count` multiples. On a curve the scalars are at most the order.
status EXPORT(sum_vartime)(uint8_t *out, const uint8_t *bases, const uint8_t *scalars,
                           uint32_t bits, uint32_t count) {
  REQUIRE(is_scalar_width(bits) && count >= 1 && count <= MAX_SUM_TERMS);
  REQUIRE(!GROUP_IS_CURVE || WORDS_FOR_BITS(bits) <= RING_MAX_WORDS);
  return giving_memory_back(sum_encoded_vartime(out, bases, scalars_decode(scalars, bits, count),
                                                WORDS_FOR_BITS(bits), count));
}
