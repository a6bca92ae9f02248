// The multiples of a secret element that one window can ask for. Every lookup reads them all.
#pragma once

#include "base/heap.h"
#include "group/group.h"
#include "method/fixed/scan.h"

#if GROUP_IS_WEIERSTRASS
// Packed over one denominator, which shortens the scan and nearly always the addition.
typedef struct {
  uint32_t largest;
  uint8_t *entries, *found;
  element *scratch;
  denominator shared;
} window_table;

INLINE void window_table_place(window_table *t, arena *a) {
  t->entries = arena_take(a, t->largest, entry_bytes());
  t->found = arena_take(a, 2, entry_bytes());
  t->scratch = arena_take(a, t->largest, sizeof(element));
}

INLINE void window_table_fill(window_table *t, const element *base, bool is_rescaled) {
  element_copy(t->scratch, base);
  entries_of_multiples(t->entries, &t->shared, t->scratch, t->largest, is_rescaled);
}

INLINE void window_table_read(element *r, const window_table *t, uint32_t size, mask negate) {
  scan_row(t->found, t->entries, t->largest, size);
  multiple_from_entry(r, t->found, negate, &t->shared);
}

INLINE void window_add(element *r, const element *multiple, const window_table *t, bool distinct) {
  element_add_multiple(r, multiple, &t->shared, distinct);
}

INLINE void window_finish(element *r, const window_table *t) {
  element_finish_multiples(r, &t->shared);
}
#elif !GROUP_IS_CURVE
// Modulo p the table holds entries, which are far shorter than elements, and cost little to make.
typedef struct {
  uint32_t largest;
  uint8_t *entries, *found;
  element *scratch;
} window_table;

INLINE void window_table_place(window_table *t, arena *a) {
  t->entries = arena_take(a, t->largest, entry_bytes());
  t->found = arena_take(a, 1, entry_bytes());
  t->scratch = arena_take(a, 1, sizeof(element));
}

INLINE void window_table_fill(window_table *t, const element *base, bool is_rescaled) {
  (void)is_rescaled;
  for (uint32_t i = 1; i <= t->largest; i++) {
    if (i == 1) {
      element_copy(t->scratch, base);
    } else {
      element_from_entry(t->scratch, t->entries + ((i % 2 ? i - 1 : i / 2) - 1) * entry_bytes(), 0);
      element_add(t->scratch, t->scratch, i % 2 ? base : t->scratch);
    }
    entries_from_elements(t->entries + (i - 1) * entry_bytes(), t->scratch, 1);
  }
}

INLINE void window_table_read(element *r, const window_table *t, uint32_t size, mask negate) {
  scan_row(t->found, t->entries, t->largest, size);
  element_from_entry(r, t->found, negate);
}
#else
// Plain elements, from the identity up.
typedef struct {
  uint32_t largest;
  element *multiples;
} window_table;

INLINE void window_table_place(window_table *t, arena *a) {
  t->multiples = arena_take(a, t->largest + 1, sizeof(element));
}

INLINE void window_table_fill(window_table *t, const element *base, bool is_rescaled) {
  (void)is_rescaled;
  element_set_identity(&t->multiples[0]);
  element_copy(&t->multiples[1], base);
  for (uint32_t i = 2; i <= t->largest; i++) {
    if (i % 2)
      element_add(&t->multiples[i], &t->multiples[i - 1], base);
    else
      element_double(&t->multiples[i], &t->multiples[i / 2]);
  }
}

INLINE void window_table_read(element *r, const window_table *t, uint32_t size, mask negate) {
  element_copy(r, &t->multiples[0]);
  for (uint32_t i = 1; i <= t->largest; i++)
    element_select(r, &t->multiples[i], mask_equal(size, i));
  element_negate_if(r, negate);
}
#endif

#if !GROUP_IS_WEIERSTRASS // which alone has exceptional additions
INLINE void window_add(element *r, const element *multiple, const window_table *t, bool distinct) {
  (void)t, (void)distinct;
  element_add(r, r, multiple);
}

INLINE void window_finish(element *r, const window_table *t) { (void)r, (void)t; }
#endif
