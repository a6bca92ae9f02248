// Checks a table modulo p far sooner than building it would.
//
// The builder still computes each row's anchors from the base, and compares the row's first entry.
// Every later entry is an earlier one times a step that the anchors give: a tooth, or a power of a
// row's stride. links.h checks all the entries that share a step at once.
#pragma once

#include "group/modp/links.h"
#include "method/fixed/build.h"

// A stretch of one row. Link i claims that to[i] is from[i] times the step numbered steps[i].
typedef struct {
  link_checker checker;
  const uint8_t *from[MAX_LINKS], *to[MAX_LINKS];
  uint32_t steps[MAX_LINKS], count;
  const uint8_t *chosen_from[MAX_LINKS], *chosen_to[MAX_LINKS];
} stretch;

INLINE void stretch_add(stretch *s, builder *b, const part *p, uint32_t from, uint32_t to,
                        uint32_t step) {
  s->from[s->count] = from ? table_entry(b->table, build_index(b, p, from)) : identity_entry();
  s->to[s->count] = table_entry(b->table, build_index(b, p, to));
  s->steps[s->count++] = step;
  b->filled++, b->done++;
}

// A subset is a smaller one plus its top tooth. A multiple is the last that the row kept plus some
// strides, and step i is then i + 1 strides. Negation is not free, so no subset is signed.
KERNEL void stretch_gather(stretch *s, builder *b, const part *p) {
  uint32_t last = b->position - 1,
           last_column = p->kind == MULTIPLES ? build_column(b, p, last) : 0;
  for (s->count = 0; s->count < MAX_LINKS && !build_row_is_full(b, p);) {
    uint32_t position = b->position++;
    if (p->kind == MULTIPLES) {
      uint32_t column = build_column(b, p, position);
      if (!column) continue;
      stretch_add(s, b, p, last_column, column, position - last - 1);
      last = position, last_column = column;
    } else {
      uint32_t subset = position + 1, top = bit_length_vartime(subset) - 1;
      stretch_add(s, b, p, subset - (1u << top), subset, top);
    }
  }
}

// Moves b->sums on from `held` strides to `wanted`, which is more.
KERNEL void reach_strides(builder *b, uint32_t held, uint32_t wanted) {
  for (; held && 2 * held <= wanted; held *= 2) element_double_vartime(b->sums, b->sums);
  for (; held < wanted; held++) element_add_vartime(b->sums, b->sums, &b->scaled);
}

KERNEL bool stretch_holds_vartime(stretch *s, builder *b, const part *p) {
  element_set_identity(b->sums);
  for (uint32_t step = 0, strides = 0, left = s->count; left; step++) {
    uint32_t chosen = 0;
    for (uint32_t i = 0; i < s->count; i++)
      if (s->steps[i] == step)
        s->chosen_from[chosen] = s->from[i], s->chosen_to[chosen++] = s->to[i];
    if (!chosen) continue;
    if (p->kind == MULTIPLES) reach_strides(b, strides, step + 1), strides = step + 1;
    const element *factor = p->kind == MULTIPLES ? b->sums : &b->teeth[step];
    if (!links_hold_vartime(&s->checker, factor, s->chosen_from, s->chosen_to, chosen))
      return false;
    left -= chosen;
  }
  return true;
}

// With an odd Q, a cover's seed row has the anchor Q/2 times the one before, modulo the order: a
// whole power. This takes the row's first entry instead, if twice that is Q times the one before.
// Such anchors can be wrong only by elements whose order is a power of two, and then so are all
// that follow. The builder also computes the last in full. Both results match only if the error of
// the anchor before it vanishes when multiplied by the order, which is odd, and so if there is
// none.
KERNEL void enter_seed_row(builder *b) {
  const layout *l = &b->table->layout;
  const uint8_t *first = table_entry(b->table, layout_row_start(l, b->row));
  _Alignas(16) uint8_t expected[MAX_ENTRY_BYTES];
  ratio_set(&b->ratio, l->seed_radix);
  build_start_scaling(b, SCALE_ANCHOR);
  while (build_scale(b)) continue;
  entries_from_elements(expected, &b->scaled, 1);
  element_from_entry(&b->scaled, first, 0);
  if (!link_holds_vartime(&b->scaled, first, expected))
    b->phase = MISMATCH;
  else if (b->row + 1 == layout_rows(l))
    b->phase = NEXT_ANCHOR;
}

// A row of multiples ends just short of the next row's anchor, which its last entry, now checked,
// reaches in fewer products than the builder's doublings.
KERNEL void leave_row(builder *b, const part *p) {
  const uint32_t multiple = b->position;
  const uint8_t *last = table_entry(b->table, build_index(b, p, build_column(b, p, multiple - 1)));
  build_next_row(b);
  if (b->phase != NEXT_ANCHOR || !b->anchor) return;
  const layout *l = &b->table->layout;
  if (l->seed_radix % 2 && b->row > l->parts[0].rows) {
    enter_seed_row(b);
    return;
  }
  builder_run(b, 1); // which sets the ratio, and takes its top bit
  anchor_ratio *r = &b->ratio;
  if (r->doublings || r->factor_bits >= 32 || r->factor[0] < multiple) return;
  if (r->factor[0] - multiple > r->factor_bits) return;
  element_from_entry(&b->scaled, last, 0);
  for (uint32_t i = multiple; i < r->factor[0]; i++)
    element_add_vartime(&b->scaled, &b->scaled, &b->chain);
  r->factor_bits = 0;
}

// A link costs about this many times less than a product.
#define LINKS_FOR_AN_OPERATION 16u

// builder_run for a builder that checks. The two cannot take turns on one builder.
KERNEL build_phase builder_run_linked(builder *b, uint32_t operations, stretch *s) {
  const layout *l = &b->table->layout;
  for (uint32_t spent = 0; spent < operations && b->phase < BUILT; spent++) {
    const part *p = layout_part(l, b->row);
    bool is_linked = b->phase == FILL_ROW && b->filled && !row_is_sparse(l, p);
    if (is_linked && !build_row_is_full(b, p)) {
      stretch_gather(s, b, p);
      if (!stretch_holds_vartime(s, b, p)) b->phase = MISMATCH;
      spent += s->count / LINKS_FOR_AN_OPERATION;
    } else if (is_linked && p->kind == MULTIPLES && p->stride == 1) {
      leave_row(b, p);
    } else {
      builder_run(b, 1);
    }
  }
  return b->phase;
}
