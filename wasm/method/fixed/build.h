// Fills a table, or checks one, from its layout. It is a state machine that takes one group
// operation at a time, so that the caller can stop after any of them. The base is public.
//
// Where rows store negative multiples, a second pass makes them from the negated base.
//
// Beyond the chain of anchors, the work is proportional to the table's size. An entry takes one
// operation, or in a row that keeps only some multiples at most 48 on average.
#pragma once

#include "method/fixed/table.h"

// Elements wait here to share an inversion.
#define BUILD_BATCH (sizeof(element) > 1024 ? 1 : 128)

typedef enum {
  NEXT_ANCHOR,
  SCALE_ANCHOR,
  SCALE_STRIDE,
  FILL_ROW,
  SCALE_ENTRY,
  BUILT,
  MISMATCH
} build_phase;

typedef struct {
  table *table;
  build_phase phase;
  bool checking, negative;
  uint32_t row, anchor, tooth;
  uint32_t position, filled; // within the row
  uint32_t done, pending;    // entries
  anchor_ratio ratio;
  element base, chain, scaled; // `scaled` is on its way to ratio * chain
  element *teeth, *sums;       // sums[i] holds the teeth of the current column from i up
  element *waiting;
  uint32_t *targets;
  uint8_t *packed;
} builder;

COLD builder *builder_carve(arena *a, const layout *l) {
  uint32_t teeth = max32(l->parts[0].teeth, l->parts[1].teeth);
  builder *b = arena_take(a, 1, sizeof(builder));
  element *elements = arena_take(a, 2 * teeth + 1 + BUILD_BATCH, sizeof(element));
  uint32_t *targets = arena_take(a, BUILD_BATCH, sizeof(uint32_t));
  uint8_t *packed = arena_take(a, BUILD_BATCH, entry_bytes());
  if (!b) return NULL;
  bytes_zero(b, sizeof *b);
  b->teeth = elements, b->sums = b->teeth + teeth, b->waiting = b->sums + teeth + 1;
  b->targets = targets, b->packed = packed;
  return b;
}

// Returns NULL when memory has run out.
COLD builder *builder_create(table *t, const element *base, bool checking) {
  arena a = {0};
  builder_carve(&a, &t->layout);
  if (!arena_place(&a, heap_allocate(a.bytes))) return NULL;
  builder *b = builder_carve(&a, &t->layout);
  b->table = t, b->checking = checking;
  element_copy(&b->base, base);
  element_copy(&b->chain, base);
  return b;
}

INLINE void builder_free(builder *b) { heap_free(b); }

COLD void build_flush(builder *b) {
  if (b->pending) entries_from_elements(b->packed, b->waiting, b->pending);
  for (uint32_t i = 0; i < b->pending; i++, b->done++) {
    uint8_t *stored = table_entry(b->table, b->targets[i]), *fresh = b->packed + i * entry_bytes();
    if (!b->checking)
      bytes_copy(stored, fresh, entry_bytes());
    else if (!bytes_equal_vartime(stored, fresh, entry_bytes()))
      b->phase = MISMATCH;
  }
  b->pending = 0;
}

// Where a column of the current row is among the table's entries.
INLINE uint32_t build_index(const builder *b, const part *p, uint32_t column) {
  return layout_row_start(&b->table->layout, b->row) + (b->negative ? p->positives : 0) + column -
         1;
}

// The column that holds the multiple 1 + position * stride, or 0 if the row does not keep it.
INLINE uint32_t build_column(const builder *b, const part *p, uint32_t position) {
  const layout *l = &b->table->layout;
  if (p != l->parts || !method_of(l)->column_of) return position + 1;
  return method_of(l)->column_of(l, b->table->aux, 1 + position * p->stride, b->negative);
}

INLINE bool build_row_is_full(const builder *b, const part *p) {
  return b->filled == (b->negative ? p->negatives : p->positives);
}

COLD void build_emit(builder *b, const part *p, uint32_t column, const element *value) {
  element_copy(&b->waiting[b->pending], value);
  b->targets[b->pending++] = build_index(b, p, column);
  b->filled++;
  if (b->pending == BUILD_BATCH) build_flush(b);
}

COLD void build_start_scaling(builder *b, build_phase phase) {
  b->phase = phase;
  if (b->ratio.factor_bits)
    element_copy(&b->scaled, &b->chain), b->ratio.factor_bits--;
  else
    element_set_identity(&b->scaled);
}

// One round of double-and-add. Returns false when none is left.
COLD bool build_scale(builder *b) {
  anchor_ratio *r = &b->ratio;
  if (!r->factor_bits && !r->doublings) return false;
  element_double_vartime(&b->scaled, &b->scaled);
  if (!r->factor_bits)
    r->doublings--;
  else if (words_bits(r->factor, RING_MAX_WORDS, --r->factor_bits, 1))
    element_add_vartime(&b->scaled, &b->scaled, &b->chain);
  return true;
}

COLD void build_take_anchor(builder *b, const part *p) {
  element_copy(&b->chain, &b->scaled);
  element_copy(&b->teeth[b->tooth++], &b->chain);
  b->anchor++;
  b->phase = NEXT_ANCHOR;
  if (b->tooth < p->teeth) return;
  b->tooth = b->position = b->filled = 0;
  if (p->kind == MULTIPLES) {
    ratio_set(&b->ratio, p->stride);
    build_start_scaling(b, SCALE_STRIDE);
    return;
  }
  // A signed column starts with every lower tooth subtracted, and a set bit adds it twice.
  element *start = &b->sums[p->teeth];
  element_set_identity(start);
  if (p->kind == SIGNED_SUBSETS) {
    for (uint32_t i = 0; i + 1 < p->teeth; i++) {
      element_add_vartime(start, start, &b->teeth[i]);
      element_double_vartime(&b->teeth[i], &b->teeth[i]);
    }
    element_negate_vartime(start);
    element_add_vartime(start, start, &b->chain);
    build_emit(b, p, 1, start);
  }
  if (b->phase != MISMATCH) b->phase = FILL_ROW;
}

COLD void build_next_multiple(builder *b, const part *p) {
  if (b->position)
    element_add_vartime(b->sums, b->sums, &b->scaled);
  else
    element_copy(b->sums, &b->chain);
  uint32_t column = build_column(b, p, b->position++);
  if (column) build_emit(b, p, column, b->sums);
}

// Whether a row keeps so few multiples that double-and-add reaches each sooner than walking does.
COLD bool row_is_sparse(const layout *l, const part *p) {
  return p == l->parts && method_of(l)->multiple_of &&
         2 * (l->radix / p->positives) > 3 * bit_length_vartime(l->radix);
}

COLD void build_start_entry(builder *b) {
  const layout *l = &b->table->layout;
  ratio_set(&b->ratio, method_of(l)->multiple_of(l, b->filled + 1));
  build_start_scaling(b, SCALE_ENTRY);
}

COLD void build_finish_entry(builder *b, const part *p) {
  b->phase = FILL_ROW;
  build_emit(b, p, b->filled + 1, &b->scaled);
}

// A subset is an earlier one plus its lowest tooth. That earlier one was the last whose lowest
// tooth was this subset's second lowest.
COLD void build_next_subset(builder *b, const part *p) {
  uint32_t subset = ++b->position, rest = subset & (subset - 1);
  uint32_t lowest = (uint32_t)__builtin_ctz(subset);
  const element *earlier = &b->sums[rest ? (uint32_t)__builtin_ctz(rest) : p->teeth];
  element_add_vartime(&b->sums[lowest], earlier, &b->teeth[lowest]);
  build_emit(b, p, subset + (p->kind == SIGNED_SUBSETS), &b->sums[lowest]);
}

COLD void build_next_row(builder *b) {
  const layout *l = &b->table->layout;
  b->phase = NEXT_ANCHOR;
  if (++b->row < layout_rows(l)) return;
  if (b->negative || !(l->parts[0].negatives | l->parts[1].negatives)) {
    b->phase = BUILT;
    build_flush(b);
    if (!b->checking) table_seal_rows(b->table);
    return;
  }
  b->negative = true;
  b->row = b->anchor = 0;
  element_copy(&b->chain, &b->base);
  element_negate_vartime(&b->chain);
}

// Does about `operations` group operations, and returns the phase reached.
COLD build_phase builder_run(builder *b, uint32_t operations) {
  const layout *l = &b->table->layout;
  for (; operations && b->phase < BUILT; operations--) {
    const part *p = layout_part(l, b->row);
    if (b->phase == NEXT_ANCHOR) {
      ratio_set(&b->ratio, 1);
      if (b->anchor) method_of(l)->ratio(l, b->table->order, b->anchor, &b->ratio);
      build_start_scaling(b, SCALE_ANCHOR);
    } else if (b->phase == SCALE_ANCHOR) {
      if (!build_scale(b)) build_take_anchor(b, p);
    } else if (b->phase == SCALE_STRIDE) {
      if (!build_scale(b)) b->phase = FILL_ROW;
    } else if (b->phase == SCALE_ENTRY) {
      if (!build_scale(b)) build_finish_entry(b, p);
    } else if (build_row_is_full(b, p)) {
      build_next_row(b);
    } else if (row_is_sparse(l, p)) {
      build_start_entry(b);
    } else if (p->kind == MULTIPLES) {
      build_next_multiple(b, p);
    } else {
      build_next_subset(b, p);
    }
  }
  return b->phase;
}
