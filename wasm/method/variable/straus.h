// A sum of multiples by sliding windows, with the doublings shared between the terms. Variable
// time.
#pragma once

#include "method/variable/walk.h"

#if GROUP_IS_CURVE
KERNEL void make_multiples_vartime(const walk *w, const term *terms, element *scratch) {
  (void)scratch;
  uint32_t bases = 0;
  for (uint32_t t = 0; t < w->count; t++)
    if (!terms[t].is_image) element_copy(&w->multiples[bases++ * w->stored], terms[t].base);
  if (bases) odd_multiples_vartime(w->multiples, w->stored, bases);
#if GROUP_HAS_ENDOMORPHISM
  // The runs lie side by side, so each moves up to its own term, leaving room for the images.
  for (uint32_t t = w->count; t--;) {
    if (terms[t].is_image || --bases == t) continue;
    bytes_copy(&w->multiples[t * w->stored], &w->multiples[bases * w->stored],
               w->stored * (uint32_t)sizeof(element));
  }
  for (uint32_t t = 0; t < w->count; t++)
    if (terms[t].is_image) walk_map_multiples(w, t);
#endif
}

INLINE void add_multiple_vartime(element *r, const addition *a, bool is_first, element *scratch) {
  (void)is_first, (void)scratch;
  element_add_prepared_vartime(r, a->multiple, a->negate);
}
#else
KERNEL void make_multiples_vartime(const walk *w, const term *terms, element *scratch) {
  for (uint32_t t = 0; t < w->count; t++) {
    for (uint32_t i = 0; i < w->stored; i++) {
      element *multiple = &w->multiples[t * w->stored + i];
      if (i % w->odd) {
        element_add_vartime(multiple, multiple - 1, scratch);
      } else {
        element_copy(multiple, terms[t].base);
        if (i) element_negate_vartime(multiple);
        if (w->odd > 1) element_double_vartime(scratch, multiple);
      }
      TRACE_ELEMENT(MULTIPLE, multiple, 2 * (i % w->odd) + 1, i >= w->odd);
    }
  }
}

INLINE void add_multiple_vartime(element *r, const addition *a, bool is_first, element *scratch) {
  if (a->negate) element_copy(scratch, a->multiple), element_negate_vartime(scratch);
  const element *multiple = a->negate ? scratch : a->multiple;
  is_first ? element_copy(r, multiple) : element_add_vartime(r, r, multiple);
}
#endif

// From one position down to another.
INLINE void double_down_vartime(element *r, uint32_t from, uint32_t to) {
  while (from-- > to) {
#if GROUP_HAS_PARTIAL_DOUBLING
    if (from > to) {
      element_double_partly(r);
      continue;
    }
#endif
    element_double_vartime(r, r);
    TRACE_ELEMENT(WINDOW_DOUBLED, r, from);
  }
}

KERNEL element *straus_carve(walk *w, recoding *recodings, const sum_terms *s, arena *a) {
  walk_carve(w, s, a);
  walk_carve_recodings(recodings, s, a);
  return arena_take(a, 1, sizeof(element));
}

// Returns false when memory has run out.
KERNEL bool sum_by_windows_vartime(element *r, const sum_terms *s) {
  walk w;
  recoding recodings[MAX_TABLE_TERMS];
  arena memory = {0};
  straus_carve(&w, recodings, s, &memory);
  if (!arena_place(&memory, heap_borrow(memory.bytes))) return false;
  element *scratch = straus_carve(&w, recodings, s, &memory);
  walk_start(&w, s, recodings);
  make_multiples_vartime(&w, s->terms, scratch);

  bool started = false;
  uint32_t position = 0;
  element_set_identity(r);
  for (addition a; walk_next(&w, &a); position = a.position, started = true) {
    double_down_vartime(r, position, a.position);
    if (a.entry)
      element_add_entry_vartime(r, a.entry, a.negate);
    else
      add_multiple_vartime(r, &a, !started, scratch);
    TRACE_ELEMENT(WINDOW_ADDED, r, a.position, a.digit, started);
  }
  double_down_vartime(r, position, 0);
  heap_give_back(memory.memory);
  return true;
}
