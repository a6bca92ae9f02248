// A curve's points in their working form, which JavaScript holds between calls so that a sum needs
// no inversion. Only these exports make one, so it is always on the curve. All are constant time.
#pragma once

#include "module/field_exports.h"
#include "module/table_exports.h"

uint32_t EXPORT(point_bytes)(void) { return sizeof(element); }

status EXPORT(point_decode)(element *r, const uint8_t *in) { return decode_argument(r, in); }

// The result replaces the first operand.
void EXPORT(point_add)(element *a, const element *b) { element_add(a, a, b); }
void EXPORT(point_double)(element *a) { element_double(a, a); }
void EXPORT(point_negate)(element *a) { element_negate_if(a, MASK_TRUE); }

// The same for x then y, which need only be below p.
void EXPORT(encoded_negate)(uint8_t *point) {
  uint32_t words[FIELD_WORDS];
  uint8_t *coordinate = GROUP_IS_EDWARDS ? point : point + FIELD_BYTES;
  ring_decode(&field, words, coordinate);
  ring_negate_if(&field, words, MASK_TRUE);
  ring_encode(&field, coordinate, words);
}

// These two reveal the answers that the caller asked for.
status EXPORT(point_check_equal)(const element *a, const element *b) {
  return declassified(element_equal(a, b)) ? OK : REJECTED;
}

status EXPORT(point_check_identity)(const element *a) {
  return declassified(element_is_identity(a)) ? OK : REJECTED;
}

KERNEL status encode_points(uint8_t *out, element *points, uint32_t count) {
  uint8_t *entries = heap_borrow(count * entry_bytes());
  if (!entries) return OUT_OF_MEMORY;
  TRY(entries_from_checked_elements(entries, points, count));
  entries_encode(out, entries, count);
  return OK;
}

// One inversion serves all. Returns FAULT if one has been damaged.
status EXPORT(points_encode)(uint8_t *out, element *points, uint32_t count) {
  REQUIRE(is_batch_size(count));
  return giving_memory_back(encode_points(out, points, count));
}
