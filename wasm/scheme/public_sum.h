// Sums of the generator's and of keys' multiples, which every verification comes down to.
#pragma once

#include "base/status.h"
#include "method/fixed/execute.h"
#include "method/variable/multi_scalar.h"

// A multiple by a public scalar below the order. Its base has a table, or is an element, or with
// neither is the generator.
typedef struct {
  const table *table;
  const element *element;
  const uint32_t *scalar;
} public_multiple;

INLINE bool shares_doublings(const table *t) { return t && t->layout.buckets == 1; }

// At most MAX_TABLE_TERMS of the multiples have tables.
KERNEL SMALL status public_sum_vartime(element *r, const public_multiple *multiples,
                                       uint32_t count) {
  const uint32_t words = ring_words(group_order());
  element other;
  term_storage *storage = heap_borrow(
      count * (uint32_t)(ROUND_UP(sizeof(term_storage), 8) + TERMS_FOR_A_MULTIPLE * sizeof(term)));
  if (!storage) return OUT_OF_MEMORY;
  term *terms = (term *)((uint8_t *)storage + count * ROUND_UP(sizeof(term_storage), 8));
  sum_terms s = {.terms = terms, .table_words = words};
  for (const public_multiple *m = multiples; m < multiples + count; m++) {
    if (shares_doublings(m->table)) s.tables[s.table_count++] = (table_term){m->table, m->scalar};
    if (m->table) continue;
    if (!m->element) group_generator(&other);
    s.count += make_terms_vartime(terms + s.count, storage + (m - multiples),
                                  m->element ? m->element : &other, m->scalar, words);
  }
  bool done = multi_scalar_vartime(r, &s, words);
  heap_give_back(storage);
  for (const public_multiple *m = multiples; done && m < multiples + count; m++) {
    if (!m->table || shares_doublings(m->table)) continue;
    done = table_multiply(m->table, &other, m->scalar, words, 1, false);
    if (done) element_add_vartime(r, r, &other);
  }
  return done ? OK : OUT_OF_MEMORY;
}
