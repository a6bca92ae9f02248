// Arithmetic whose operands and results are all reduced. It is for formulas that wait on a square
// root anyway, so that counting magnitudes would gain them nothing.
#pragma once

#include "field/root.h"

KERNEL void fe_sum(fe *r, const fe *a, const fe *b) {
  fe_add(r, a, b);
  fe_carry(r, r);
}

KERNEL void fe_difference(fe *r, const fe *a, const fe *b) {
  fe_subtract(r, a, b);
  fe_carry(r, r);
}

INLINE void fe_negative(fe *r, const fe *a) { fe_difference(r, &FE_ZERO, a); }

COLD void fe_from_integer(fe *r, int32_t value) {
  uint32_t words[FIELD_WORDS];
  words_set(words, (uint32_t)__builtin_abs(value), FIELD_WORDS);
  fe_from_words(r, words);
  if (value < 0) fe_negative(r, r);
}

// The even root of u/v, which is a square.
COLD void fe_even_root(fe *r, const fe *u, const fe *v) {
  ratio square;
  fe_copy(&square.u, u);
  fe_copy(&square.v, v);
  fe_sqrt_ratio(&square, 1);
  CHECK(square.is_square);
  fe_copy(r, &square.root);
  fe_set_parity(r, 0);
}
