// A curve's module, with its field's operations exported on raw limbs. MODULE names its file.
#include MODULE

void EXPORT(limbs_multiply)(fe *r, const fe *a, const fe *b) { fe_multiply(r, a, b); }
void EXPORT(limbs_square)(fe *r, const fe *a) { fe_square(r, a); }
// Each argument is two elements.
void EXPORT(limbs_multiply_two)(fe *r, const fe *a, const fe *b) {
  fe_multiply_two(r, a, b, r + 1, b + 1, a + 1);
}
void EXPORT(limbs_square_two)(fe *r, const fe *a) { fe_square_two(r, a, r + 1, a + 1); }
void EXPORT(limbs_carry)(fe *r, const fe *a) { fe_carry(r, a); }
void EXPORT(limbs_double_centred)(fe *r, const fe *a) {
  fe_carry(r, a);
  fe_add_centred(r, r, r);
}
void EXPORT(limbs_unpack)(fe *r, const uint32_t *words) { fe_unpack(r, words); }
void EXPORT(limbs_pack)(uint32_t *r, const fe *a) { fe_pack(r, a); }
void EXPORT(limbs_invert)(fe *r, const fe *a) { fe_invert(r, a); }
uint32_t EXPORT(limbs_are_zero)(const fe *a) { return fe_is_zero_vartime(a); }

void EXPORT(words_invert)(uint32_t *r) { ring_invert(group_order(), r, r); }
void EXPORT(words_gcd_update)(gcd_numbers *x, transition *t) {
  gcd_round(group_order(), t, &(int64_t){-1}, x);
}
void EXPORT(words_square)(uint32_t *r) { ring_multiply(group_order(), r, r, r); }

#if GROUP_IS_EDWARDS
void EXPORT(limbs_multiply_small)(fe *r, const fe *a, uint32_t factor) {
  fe_multiply_small(r, a, factor);
}
uint32_t EXPORT(words_halve)(uint32_t *numerator, uint32_t *denominator, const uint32_t *k) {
  return half_size_vartime(numerator, denominator, group_order(), k);
}
#endif
