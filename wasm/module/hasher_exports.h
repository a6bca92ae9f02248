// Hashing to a curve and to its scalars (RFC 9380): a message is expanded to uniform bytes, which
// are then mapped. All is constant time in the message.
#pragma once

#include "hash/expand.h"
#include "module/hash_exports.h"
#include "scheme/secret_multiple.h"

// The caller then gives the message to hash_update.
status EXPORT(expansion_start)(sha2 *h, uint32_t digest_bytes) {
  REQUIRE(sha2_exists(digest_bytes));
  expand_start(h, digest_bytes);
  return OK;
}

status EXPORT(expansion_finish)(uint8_t *out, uint32_t length, sha2 *h, const uint8_t *tag,
                                uint32_t tag_length) {
  REQUIRE(length <= MAX_EXPANDED_BYTES && tag_length <= MAX_TAG_BYTES);
  expand_finish(out, length, h, tag, (uint8_t)tag_length);
  return OK;
}

// A number of `length` bytes, big-endian, modulo p or n.
KERNEL status reduce_uniform(const ring *m, uint32_t *r, const uint8_t *in, uint32_t length) {
  uint32_t words[2 * FIELD_WORDS];
  REQUIRE(length <= sizeof words);
  words_from_bytes(words, 2 * FIELD_WORDS, in, length);
  ring_reduce(m, r, words, 2 * FIELD_WORDS);
  return OK;
}

// Writes x then y, unless damage has left the point off the curve.
KERNEL status encode_checked(uint8_t *out, element *point) {
  _Alignas(16) uint8_t entry[MAX_ENTRY_BYTES];
  TRY(entries_from_checked_elements(entry, point, 1));
  entry_encode(out, entry);
  return OK;
}

// Maps one number or two, of `length` bytes each, adds the points, and clears the cofactor.
status EXPORT(uniform_to_point)(uint8_t *out, const uint8_t *uniform, uint32_t length,
                                uint32_t count) {
  uint32_t words[FIELD_WORDS];
  fe u[2];
  element points[2];
  REQUIRE(count == 1 || count == 2);
  for (uint32_t i = 0; i < count; i++) {
    TRY(reduce_uniform(&field, words, uniform + i * length, length));
    fe_from_words(&u[i], words);
  }
  elements_from_field(points, u, count);
  if (count == 2) element_add(&points[0], &points[0], &points[1]);
  element_clear_cofactor(&points[0]);
  return encode_checked(out, &points[0]);
}

// Writes a scalar, big-endian. It may reverse the uniform bytes.
status EXPORT(uniform_to_scalar)(uint8_t *out, uint8_t *uniform, uint32_t length,
                                 uint32_t is_little_endian) {
  uint32_t words[FIELD_WORDS];
  NO_UNROLL
  for (uint32_t low = 0, high = length; is_little_endian && low < high; low++) {
    const uint8_t byte = uniform[--high];
    uniform[high] = uniform[low], uniform[low] = byte;
  }
  TRY(reduce_uniform(group_order(), words, uniform, length));
  ring_encode(group_order(), out, words);
  return OK;
}
