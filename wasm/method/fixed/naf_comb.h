// `naf-comb` (RNP19 Algorithm 4), variable time. The width-w NAF is cut into windows of w digits,
// each with at most one nonzero digit a 2^j. Window i1 * e + i0 is read in pass i0 from row
// i1 * w + j, which holds the odd multiples of 2^(j + e w i1).
//
// A NAF has one digit more than its scalar, which the printed algorithm drops.
#pragma once

#include "method/fixed/layout.h"
#include "recode/wnaf.h"

COLD layout_status naf_comb_lay_out(layout *l, const ring *order) {
  (void)order;
  uint32_t w = l->first, e = l->second;
  if (w < 2 || w > 24) return WINDOW_OUT_OF_RANGE;
  l->digits = DIVIDE_UP(l->scalar_bits + 1, w);
  if (e < 1 || e > l->digits) return GROUPING_OUT_OF_RANGE;
  uint32_t groups = DIVIDE_UP(l->digits, e);
  l->parts[0] = rows_of_multiples(l, groups * w, 1u << (w - 2), true);
  l->parts[0].stride = 2;
  l->steps = groups * e;
  l->doublings = w * (e - 1);
  return LAYOUT_OK;
}

COLD void naf_comb_ratio(const layout *l, const ring *order, uint32_t anchor, anchor_ratio *ratio) {
  (void)order;
  ratio->doublings = anchor % l->first ? 1 : (l->second - 1) * l->first + 1;
}

static SMALL void naf_comb_recode_vartime(step *steps, const recoding *r) {
  const layout *l = r->layout;
  uint32_t w = l->first, e = l->second, groups = l->steps / e;
  int32_t *naf = (int32_t *)r->digits;
  window_digits_vartime(naf, r->scalar, l->scalar_bits, w, true, false);
  for (uint32_t i = 0; TRACING && i <= l->scalar_bits; i++) TRACE(DIGIT, i, naf[i]);
  for (uint32_t pass = e; pass--;) {
    for (uint32_t group = groups; group--; steps++) {
      uint32_t start = (group * e + pass) * w, shift = 0;
      int32_t digit = 0;
      for (uint32_t j = 0; j < w && start + j <= l->scalar_bits; j++)
        if (naf[start + j]) digit = naf[start + (shift = j)];
      TRACE(NAF_WINDOW, group * e + pass, digit, shift);
      *steps = make_signed_step(group * w + shift, STEP_ADD, 0, digit / 2 + digit % 2);
      if (group == groups - 1 && pass < e - 1) steps->doublings = (uint8_t)w;
    }
  }
}

static const fixed_method NAF_COMB = {
    .lay_out = naf_comb_lay_out, .ratio = naf_comb_ratio, .recode = naf_comb_recode_vartime};
