// Weierstrass points to and from bytes. The identity is (0, 0).
#pragma once

#include "field/root.h"
#include "group/named_curve.h"
#include "group/weierstrass/points.h"

static fe curve_b;

#if GROUP_HAS_ENDOMORPHISM
static fe curve_beta;

INLINE void element_apply_endomorphism(element *r) { fe_multiply(&r->x, &r->x, &curve_beta); }
#endif

COLD void group_init(void) {
  static const uint32_t B_WORDS[FIELD_WORDS] = CURVE_B;
  curve_init();
  words_copy(entry_of_identity, field.modulus, FIELD_WORDS);
  fe_from_constant(&curve_b, B_WORDS);
#if GROUP_HAS_ENDOMORPHISM
  static const uint32_t BETA_WORDS[FIELD_WORDS] = CURVE_BETA;
  fe_from_constant(&curve_beta, BETA_WORDS);
#endif
}

// r = x^3 + ax + b. Takes x^2.
KERNEL void curve_right_side(fe *r, const fe *x, const fe *xx) {
  fe t;
  fe_copy(&t, xx);
  for (int i = 0; i < -CURVE_A; i++) fe_subtract(&t, &t, &FE_ONE); // 3
  fe_multiply(&t, &t, x);
  fe_add(&t, &t, &curve_b);
  fe_carry(r, &t);
}

KERNEL mask affine_is_on_curve(const element *a) {
  fe left, right;
  fe_square_two(&left, &a->y, &right, &a->x);
  curve_right_side(&right, &a->x, &right);
  return a->is_identity | fe_equal(&left, &right);
}

KERNEL mask element_decode(element *r, const uint8_t *in) {
  mask in_range = fe_decode(&r->x, in) & fe_decode(&r->y, in + FIELD_BYTES);
  fe_copy(&r->z, &FE_ONE);
  r->is_identity = fe_is_zero(&r->x) & fe_is_zero(&r->y);
  return in_range & affine_is_on_curve(r);
}

KERNEL mask element_equal(const element *a, const element *b) {
  fe left_scale, right_scale, left, right;
  fe_square_two(&left_scale, &b->z, &right_scale, &a->z);
  fe_multiply_two(&left, &a->x, &left_scale, &right, &b->x, &right_scale);
  mask same = fe_equal(&left, &right);
  fe_multiply_two(&left, &left_scale, &b->z, &right, &right_scale, &a->z);
  fe_multiply_two(&left, &left, &a->y, &right, &right, &b->y);
  same &= fe_equal(&left, &right);
  return mask_select(a->is_identity | b->is_identity, a->is_identity & b->is_identity, same);
}

KERNEL void elements_lift_vartime(lifting *each, uint32_t count) {
  ratio yy[2];
  for (uint32_t i = 0; i < count; i++) {
    element *r = each[i].point;
    each[i].found = ring_contains(&field, each[i].x);
    each[i].found ? fe_from_words(&r->x, each[i].x) : fe_copy(&r->x, &FE_ZERO);
    fe_square(&yy[i].u, &r->x);
    curve_right_side(&yy[i].u, &r->x, &yy[i].u);
    fe_copy(&yy[i].v, &FE_ONE);
  }
  if (!each[0].found && !each[count - 1].found) return;
  fe_sqrt_ratio(yy, count);
  for (uint32_t i = 0; i < count; i++) {
    element *r = each[i].point;
    fe_copy(&r->y, &yy[i].root);
    fe_set_parity(&r->y, each[i].odd);
    fe_copy(&r->z, &FE_ONE);
    r->is_identity = 0;
    each[i].found = each[i].found && yy[i].is_square;
  }
}

KERNEL bool element_from_sec1_vartime(element *r, const uint8_t *in, uint32_t length) {
  if (length == 1 + 2 * FIELD_BYTES)
    return in[0] == 4 && element_decode(r, in + 1) && !r->is_identity;
  if (length != 1 + FIELD_BYTES || in[0] >> 1 != 1) return false;
  lifting l = {.point = r, .odd = in[0] & 1};
  ring_decode(&field, l.x, in + 1);
  elements_lift_vartime(&l, 1);
  return l.found;
}

KERNEL void affine_to_words(uint32_t *x, uint32_t *y, const element *a) {
  fe_to_words(x, &a->x);
  fe_to_words(y, &a->y);
}

KERNEL void affine_encode(uint8_t *out, const element *a) {
  uint32_t x[FIELD_WORDS], y[FIELD_WORDS];
  affine_to_words(x, y, a);
  ring_encode(&field, out, x);
  ring_encode(&field, out + FIELD_BYTES, y);
}

KERNEL bool element_has_x_vartime(const element *a, const uint32_t *x) {
  fe zz, scaled;
  fe_square(&zz, &a->z);
  fe_from_words(&scaled, x);
  fe_multiply(&scaled, &scaled, &zz);
  return !a->is_identity && fe_equal(&scaled, &a->x);
}

KERNEL void entry_to_words(uint32_t *x, uint32_t *y, const uint8_t *entry) {
  fe t;
  fe_unpack(&t, ENTRY_X(entry));
  fe_to_words(x, &t);
  fe_unpack(&t, ENTRY_Y(entry));
  fe_to_words(y, &t);
}

INLINE void entry_store(uint8_t *out, const uint8_t *entry) {
  coordinate_store(out, entry_is_identity(entry) ? ENTRY_Y(entry) : ENTRY_X(entry));
  coordinate_store(out + FIELD_BYTES, ENTRY_Y(entry));
}

INLINE bool entry_load_vartime(uint8_t *entry, const uint8_t *in) {
  ((u32x4 *)entry)[ENTRY_VECTORS - 1] = splat32(0);
  if (!coordinate_load_vartime(ENTRY_X(entry), in) ||
      !coordinate_load_vartime(ENTRY_Y(entry), in + FIELD_BYTES))
    return false;
  if (words_are_zero(ENTRY_X(entry), 2 * FIELD_WORDS))
    bytes_copy(entry, identity_entry(), entry_bytes());
  return true;
}
