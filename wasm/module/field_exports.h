// What `Point.Fp` and `Point.Fn` are too slow for in bigints. A number is big-endian in
// FIELD_BYTES, and is below n if `is_scalar`, or else below p. The result replaces it.
#pragma once

#include "field/inverse.h"
#include "field/power.h"
#include "group/group.h"

INLINE const ring *ring_of(uint32_t is_scalar) { return is_scalar ? group_order() : &field; }

void EXPORT(field_invert)(uint32_t is_scalar, uint8_t *a) {
  uint32_t value[FIELD_WORDS];
  ring_decode(&field, value, a);
  ring_invert(ring_of(is_scalar), value, value);
  ring_encode(&field, a, value);
}

// The exponent is not 0.
void COLD_EXPORT(field_power_vartime)(uint32_t is_scalar, uint8_t *a, const uint8_t *exponent) {
  uint32_t value[FIELD_WORDS], words[FIELD_WORDS];
  ring_decode(&field, value, a);
  ring_decode(&field, words, exponent);
  ring_power_vartime(ring_of(is_scalar), value, words);
  ring_encode(&field, a, value);
}
