// The additions of a sum of multiples, in the order that lets all its terms share their doublings
// (Straus). Variable time: for public scalars only.
//
// An addition's position is the number of doublings that follow it. A term without a table adds an
// odd multiple of its base for each sliding window. A table with one bucket adds its own steps.
#pragma once

#include "base/trace.h"
#include "method/fixed/table.h"
#include "recode/wnaf.h"

#define MAX_TABLE_TERMS 2

typedef struct {
  const element *base;
  const uint32_t *scalar;
  bool is_negated;
  bool is_image; // the base is the endomorphism's image of the term before's
} term;

typedef struct {
  const table *table; // with one bucket
  const uint32_t *scalar;
} table_term;

typedef struct {
  const term *terms;
  uint32_t count, bits; // of the terms, whose scalars are below 2^bits
  uint32_t width;       // of a window
  bool is_signed;       // whether its digits are, which needs invertible bases
  table_term tables[MAX_TABLE_TERMS];
  uint32_t table_count, table_words;
} sum_terms;

typedef struct {
  const table *table;
  step *next, *end;
  uint32_t position; // of `next`
} table_cursor;

// Where a nonzero digit is.
typedef struct {
  uint32_t position, term;
} digit_place;

typedef struct {
  int32_t *digits;         // [term][position]
  digit_place *next, *end; // in the order of their additions
  element *multiples;      // [term][stored]: the caller fills them in
  uint32_t count, length, odd, stored;
  table_cursor cursors[MAX_TABLE_TERMS];
  uint32_t table_count;
} walk;

// Of `multiple` and `entry`, one is NULL.
typedef struct {
  const element *multiple;
  const uint8_t *entry;
  bool negate;
  int32_t digit;
  uint32_t position;
} addition;

// A term's nonzero digits are at least a width apart.
INLINE uint32_t most_windows(const walk *w, const sum_terms *s) {
  return w->count * DIVIDE_UP(w->length, s->width);
}

// Where negation is not free, a term's negative multiples follow its positive ones.
KERNEL void walk_carve(walk *w, const sum_terms *s, arena *a) {
  w->count = s->count, w->length = s->bits + 1, w->table_count = s->table_count;
  w->odd = 1u << (s->width - 1 - s->is_signed);
  w->stored = w->odd << (s->is_signed && !group_negates());
  w->multiples = arena_take(a, w->count * w->stored, sizeof(element));
  w->digits = arena_take(a, w->count * w->length, sizeof(int32_t));
  // list_windows writes one place past the last.
  w->next = arena_take(a, most_windows(w, s) + 1, sizeof(digit_place));
  for (uint32_t i = 0; i < w->table_count; i++)
    w->cursors[i].next = arena_take(a, s->tables[i].table->layout.steps, sizeof(step));
}

// Scratch for walk_start, which many walks over the same tables can share.
KERNEL void walk_carve_recodings(recoding *recodings, const sum_terms *s, arena *a) {
  for (uint32_t i = 0; i < s->table_count; i++) {
    recoding_carve(&recodings[i], s->tables[i].table, a);
    recodings[i].scanned = false;
  }
}

// Each place is written, and kept only if its digit is nonzero: a branch would be mispredicted.
INLINE void list_windows(walk *w) {
  const uint32_t count = w->count, length = w->length;
  const int32_t *digits = w->digits;
  digit_place *end = w->next;
  for (uint32_t position = length; position--;) {
    NO_UNROLL
    for (uint32_t t = 0; t < count; t++)
      *end = (digit_place){position, t}, end += digits[t * length + position] != 0;
  }
  w->end = end;
}

// Moves to the first step from `next` on that adds an entry.
INLINE void cursor_seek(table_cursor *c) {
  for (; c->next < c->end; c->next++) {
    c->position -= c->next->doublings;
    if (c->next->column) return;
  }
}

KERNEL void walk_start(walk *w, const sum_terms *s, const recoding *recodings) {
  for (uint32_t t = 0; t < w->count; t++) {
    int32_t *digits = w->digits + t * w->length;
    window_digits_vartime(digits, s->terms[t].scalar, s->bits, s->width, s->is_signed,
                          s->terms[t].is_negated);
    for (uint32_t i = 0; TRACING && i < s->bits + s->is_signed; i++) TRACE(DIGIT, i, digits[i]);
  }
  list_windows(w);
  CHECK((uint32_t)(w->end - w->next) <= most_windows(w, s));
  for (uint32_t i = 0; i < w->table_count; i++) {
    table_cursor *c = &w->cursors[i];
    const table *t = c->table = s->tables[i].table;
    table_recode(c->next, t, &recodings[i], s->tables[i].scalar, s->table_words);
    c->end = c->next + t->layout.steps;
    c->position = t->layout.doublings;
    // Touching the entries together lets their cache misses overlap.
    for (const step *each = c->next; ENTRY_VECTORS && each < c->end; each++)
      (void)*(const volatile uint8_t *)step_entry_vartime(t, each);
    cursor_seek(c);
  }
}

// Returns false when no addition is left. At one position, terms go before tables.
KERNEL bool walk_next(walk *w, addition *next) {
  table_cursor *c = NULL;
  for (table_cursor *each = w->cursors; each < w->cursors + w->table_count; each++)
    if (each->next < each->end && (!c || each->position > c->position)) c = each;
  if (w->next < w->end && (!c || w->next->position >= c->position)) {
    const digit_place at = *w->next++;
    const int32_t digit = w->digits[at.term * w->length + at.position];
    const element *multiple =
        &w->multiples[at.term * w->stored + (uint32_t)__builtin_abs(digit) / 2];
    if (digit < 0 && !group_negates()) multiple += w->odd;
    *next = (addition){multiple, NULL, digit < 0 && group_negates(), digit, at.position};
    return true;
  }
  if (!c) return false;
  const step *s = c->next++;
  *next = (addition){NULL, step_entry_vartime(c->table, s), group_negates() && s->negative, 0,
                     c->position};
  cursor_seek(c);
  return true;
}

#if GROUP_HAS_ENDOMORPHISM
// A term's multiples from those of the term before, for one product each.
INLINE void walk_map_multiples(const walk *w, uint32_t t) {
  for (element *image = &w->multiples[t * w->stored]; image < &w->multiples[(t + 1) * w->stored];
       image++) {
    element_copy(image, image - w->stored);
    element_apply_endomorphism(image);
  }
}
#endif
