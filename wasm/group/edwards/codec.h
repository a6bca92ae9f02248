// Edwards points to and from bytes, for a prime that is 5 modulo 8.
#pragma once

#include "field/root.h"
#include "group/edwards/points.h"
#include "group/named_curve.h"

COLD void group_init(void) {
  static const uint32_t D_WORDS[FIELD_WORDS] = CURVE_D, ROOT_WORDS[FIELD_WORDS] = ROOT_OF_MINUS_ONE;
  curve_init();
  fe_from_constant(&curve_d, D_WORDS);
  fe_from_constant(&root_of_minus_one, ROOT_WORDS);
  fe_add(&curve_twice_d, &curve_d, &curve_d);
  fe_carry(&curve_twice_d, &curve_twice_d);
  fe_add(&fe_half, &FE_ONE, &FE_ONE);
  fe_invert(&fe_half, &fe_half);
  entry_from_affine(edwards_identity, &FE_ZERO, &FE_ONE);
}

// On the curve, x^2 = (y^2 - 1) / (d y^2 + 1).
KERNEL void x_squared_fraction(fe *numerator, fe *denominator, const fe *y) {
  fe_square(numerator, y);
  fe_multiply(denominator, numerator, &curve_d);
  fe_add(denominator, denominator, &FE_ONE);
  fe_carry(denominator, denominator);
  fe_subtract(numerator, numerator, &FE_ONE);
  fe_carry(numerator, numerator);
}

KERNEL mask affine_is_on_curve(const element *a) {
  fe xx, yy, right;
  fe_square_two(&xx, &a->x, &yy, &a->y);
  fe_multiply(&right, &yy, &curve_d);
  fe_add(&right, &right, &FE_ONE); // 2
  fe_multiply(&right, &right, &xx);
  fe_subtract(&yy, &yy, &FE_ONE);
  return fe_equal(&yy, &right);
}

// Fills in z and t, and returns whether (x, y) is on the curve.
KERNEL mask element_complete(element *r) {
  fe_copy(&r->z, &FE_ONE);
  fe_multiply(&r->t, &r->x, &r->y);
  return affine_is_on_curve(r);
}

KERNEL mask element_decode(element *r, const uint8_t *in) {
  mask in_range = fe_decode(&r->x, in) & fe_decode(&r->y, in + FIELD_BYTES);
  return in_range & element_complete(r);
}

KERNEL mask element_equal(const element *a, const element *b) {
  fe left, right;
  fe_multiply_two(&left, &a->x, &b->z, &right, &b->x, &a->z);
  mask same_x = fe_equal(&left, &right);
  fe_multiply_two(&left, &a->y, &b->z, &right, &b->y, &a->z);
  return same_x & fe_equal(&left, &right);
}

KERNEL void elements_decompress_vartime(decompression *each, uint32_t count, bool zip215) {
  ratio xx[2];
  for (uint32_t i = 0; i < count; i++) {
    uint32_t y[FIELD_WORDS];
    bytes_copy(y, each[i].bytes, FIELD_BYTES);
    y[FIELD_WORDS - 1] &= MASK_TRUE >> 1;
    each[i].found = zip215 || ring_contains(&field, y);
    fe_from_words(&each[i].point->y, y);
    x_squared_fraction(&xx[i].u, &xx[i].v, &each[i].point->y);
  }
  fe_sqrt_ratio(xx, count);
  for (uint32_t i = 0; i < count; i++) {
    element *r = each[i].point;
    const bool odd = each[i].bytes[FIELD_BYTES - 1] >> 7;
    fe_copy(&r->x, &xx[i].root);
    fe_set_parity(&r->x, odd);
    fe_copy(&r->z, &FE_ONE);
    fe_multiply(&r->t, &r->x, &r->y);
    each[i].found &= xx[i].is_square && (zip215 || !odd || !fe_is_zero(&r->x));
  }
}

_Static_assert(!FIELD_SCALE_BITS, "entry_to_words takes packed words for plain numbers");

KERNEL void entry_to_words(uint32_t *x, uint32_t *y, const uint8_t *entry) {
  ring_subtract(&field, x, ENTRY_PART(entry, 0), ENTRY_PART(entry, 1));
  ring_add(&field, y, ENTRY_PART(entry, 0), ENTRY_PART(entry, 1));
}

KERNEL void entry_compress(uint8_t *out, const uint8_t *entry) {
  uint32_t x[FIELD_WORDS], y[FIELD_WORDS];
  entry_to_words(x, y, entry);
  y[FIELD_WORDS - 1] |= x[0] << 31;
  bytes_copy(out, y, FIELD_BYTES);
}

INLINE void entry_store(uint8_t *out, const uint8_t *entry) {
  uint32_t coordinates[2][FIELD_WORDS];
  entry_to_words(coordinates[0], coordinates[1], entry);
  for (int i = 0; i < 2; i++) coordinate_store(out + i * FIELD_BYTES, coordinates[i]);
}

INLINE bool entry_load_vartime(uint8_t *entry, const uint8_t *in) {
  uint32_t words[FIELD_WORDS];
  fe coordinates[2];
  for (int i = 0; i < 2; i++) {
    if (!coordinate_load_vartime(words, in + i * FIELD_BYTES)) return false;
    fe_unpack(&coordinates[i], words);
  }
  entry_from_affine(entry, &coordinates[0], &coordinates[1]);
  return true;
}

// Then 4 a is the identity or (0, -1), the only points with x = 0.
KERNEL bool element_has_small_order_vartime(const element *a) {
  element multiple;
  element_double(&multiple, a);
  element_double(&multiple, &multiple);
  return fe_is_zero(&multiple.x);
}
