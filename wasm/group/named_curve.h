// The part of group.h that is the same on every named curve.
#pragma once

#include "base/bytes.h"
#include "group/group.h"

static ring curve_order;

INLINE const ring *group_order(void) { return &curve_order; }

COLD void curve_init(void) {
  static const uint32_t ORDER_WORDS[FIELD_WORDS] = CURVE_ORDER;
  uint32_t order[FIELD_WORDS];
  field_init();
  words_from_constant(order, ORDER_WORDS, FIELD_WORDS);
  ring_init(&curve_order, order, FIELD_WORDS);
}

COLD void group_generator(element *r) {
  static const uint32_t COORDINATES[2][FIELD_WORDS] = {CURVE_GX, CURVE_GY};
  uint32_t words[FIELD_WORDS];
  uint8_t bytes[2 * FIELD_BYTES];
  for (int i = 0; i < 2; i++) {
    words_from_constant(words, COORDINATES[i], FIELD_WORDS);
    ring_encode(&field, bytes + i * FIELD_BYTES, words);
  }
  element_decode(r, bytes);
}

INLINE uint32_t element_bytes(void) { return 2 * FIELD_BYTES; }

KERNEL void entry_encode(uint8_t *out, const uint8_t *entry) {
  uint32_t x[FIELD_WORDS], y[FIELD_WORDS];
  entry_to_words(x, y, entry);
  ring_encode(&field, out, x);
  ring_encode(&field, out + FIELD_BYTES, y);
}

INLINE uint32_t stored_bytes(void) { return 2 * FIELD_BYTES; }
INLINE uint32_t stored_scale_bits(void) { return STORED_SCALE_BITS; }

// Between a packed coordinate and its bytes in a table file.
KERNEL void coordinate_store(uint8_t *out, const uint32_t *packed) {
  uint32_t words[FIELD_WORDS];
  bytes_copy(words, packed, sizeof words);
  packed_to_stored(words);
  bytes_copy(out, words, FIELD_BYTES);
}

KERNEL bool coordinate_load_vartime(uint32_t *packed, const uint8_t *in) {
  packed[FIELD_WORDS - 1] = 0;
  bytes_copy(packed, in, FIELD_BYTES);
  if (!ring_contains(&field, packed)) return false;
  packed_from_stored(packed);
  return true;
}
