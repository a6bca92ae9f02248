// A table in memory: its layout, the method's aux words and the entries, in one heap block.
#pragma once

#include "base/bytes.h"
#include "base/checksum.h"
#include "base/heap.h"
#include "group/group.h"
#include "method/fixed/comb.h"
#include "method/fixed/multi_comb.h"
#include "method/fixed/naf_comb.h"
#include "method/fixed/radix.h"
#include "method/fixed/scan.h"
#include "method/fixed/signed_radix.h"
#include "method/fixed/split_cover.h"
#include "method/fixed/split_prime.h"
#include "method/fixed/split_rns.h"

typedef enum BOUNDARY {
  METHOD_RADIX,
  METHOD_SIGNED_RADIX,
  METHOD_COMB,
  METHOD_MULTI_COMB,
  METHOD_NAF_COMB,
  METHOD_SPLIT_RNS,
  METHOD_SPLIT_PRIME,
  METHOD_SPLIT_COVER,
} method_id;

static const fixed_method *const FIXED_METHODS[] = {
    [METHOD_RADIX] = &RADIX,
    [METHOD_SIGNED_RADIX] = &SIGNED_RADIX,
    [METHOD_COMB] = &COMB,
    [METHOD_MULTI_COMB] = &MULTI_COMB,
    [METHOD_NAF_COMB] = &NAF_COMB,
    [METHOD_SPLIT_RNS] = &SPLIT_RNS,
    [METHOD_SPLIT_PRIME] = &SPLIT_PRIME,
    [METHOD_SPLIT_COVER] = &SPLIT_COVER,
};

typedef struct {
  layout layout;
  const ring *order;
  uint32_t *aux;
  uint8_t *entries;
#if HAS_ROW_CHECKSUMS
  uint64_t *row_checksums;
#endif
  uint64_t aux_checksum, checksum;
} table;

INLINE const fixed_method *method_of(const layout *l) { return FIXED_METHODS[l->method]; }

INLINE uint32_t bucket_weight(const layout *l, uint32_t bucket) {
  return method_of(l)->weight ? method_of(l)->weight(bucket) : 1;
}

COLD table *table_carve(arena *a, const layout *l) {
  table *t = arena_take(a, 1, sizeof(table));
  uint32_t *aux = arena_take(a, l->aux_words, sizeof(uint32_t));
#if HAS_ROW_CHECKSUMS
  uint64_t *row_checksums = arena_take(a, layout_rows(l), sizeof(uint64_t));
  if (t) t->row_checksums = row_checksums;
#endif
  uint8_t *entries = arena_take(a, layout_entries(l), entry_bytes());
  if (t) t->aux = aux, t->entries = entries;
  return t;
}

COLD uint32_t table_bytes(const layout *l) {
  arena a = {0};
  table_carve(&a, l);
  return a.bytes;
}

// `order` is odd and annihilates the base, or is NULL.
COLD layout_status layout_init(layout *l, uint32_t method, uint32_t first, uint32_t second,
                               uint32_t scalar_bits, const ring *order) {
  if (method >= sizeof FIXED_METHODS / sizeof *FIXED_METHODS || scalar_bits - 1 >= MAX_SCALAR_BITS)
    return NO_SUCH_LAYOUT;
  bytes_zero(l, sizeof *l);
  l->method = method, l->first = first, l->second = second;
  l->scalar_bits = scalar_bits;
  l->negates = group_negates();
  l->buckets = 1;
  // One bit more than needed, in case radix_digit_count has rounded up.
  l->distinct_bits = order ? order->bits - 2 : 0;
  layout_status status = method_of(l)->lay_out(l, order);
  if (status) return status;
  uint64_t entries = 0;
  for (int i = 0; i < 2; i++) entries += (uint64_t)l->parts[i].rows * part_columns(&l->parts[i]);
  if (entries * entry_bytes() > MAX_TABLE_BYTES || table_bytes(l) > MAX_TABLE_BYTES)
    return TABLE_TOO_LARGE;
  if (!l->scanned_entries) l->scanned_entries = layout_entries(l);
  return LAYOUT_OK;
}

// Sets up a table in table_bytes(l) bytes of memory. The entries remain to be built or loaded.
COLD table *table_init(void *memory, const layout *l, const ring *order) {
  table *t = table_carve(&(arena){memory, 0}, l);
  bytes_copy(&t->layout, l, sizeof *l);
  t->order = order;
  words_set(t->aux, 0, l->aux_words);
  if (method_of(l)->prepare) method_of(l)->prepare(l, order, t->aux);
  t->aux_checksum = checksum_of(t->aux, 4 * l->aux_words);
  SEAL(t);
  return t;
}

INLINE uint8_t *table_entry(const table *t, uint32_t index) {
  return t->entries + index * entry_bytes();
}

// Records each row's checksum, if rows have them. Call it after the last entry has been written.
COLD void table_seal_rows(table *t) {
#if HAS_ROW_CHECKSUMS
  const layout *l = &t->layout;
  _Alignas(16) uint8_t unused[MAX_ENTRY_BYTES];
  for (uint32_t row = 0; row < layout_rows(l); row++) {
    const uint8_t *entries = table_entry(t, layout_row_start(l, row));
    t->row_checksums[row] = scan_and_sum_row(unused, entries, part_columns(layout_part(l, row)), 0);
  }
#endif
  (void)t;
}

// Memory that was filled with one value holds equal entries, and one that is added would cancel one
// that is subtracted, leaving the sum on the curve. A fill that spans two rows covers a first
// entry.
KERNEL SMALL bool has_filled_row(const table *t) {
#if GROUP_IS_CURVE
  for (uint32_t row = layout_rows(&t->layout); row--;) {
    const uint8_t *first = table_entry(t, layout_row_start(&t->layout, row));
    if (bytes_equal_vartime(first, first + 16, entry_bytes() - 16)) return true;
  }
#endif
  return (void)t, false;
}

// Finds the damage that would give a wrong multiple that is still in the group.
INLINE bool table_is_intact(const table *t) {
  return IS_INTACT(t) && checksum_holds(t->aux_checksum, t->aux, 4 * t->layout.aux_words) &&
         !has_filled_row(t);
}

INLINE uint32_t recoding_words(const table *t) {
  return max32(WORDS_FOR_BITS(t->layout.scalar_bits), t->order ? t->order->words : 0) + 2;
}

INLINE void recoding_carve(recoding *r, const table *t, arena *a) {
  r->layout = &t->layout, r->order = t->order, r->aux = t->aux;
  r->scalar = arena_take(a, recoding_words(t), sizeof(uint32_t));
  r->digits = arena_take(a, max32(t->layout.steps, t->layout.scalar_bits + 1), sizeof(uint32_t));
}

INLINE void table_recode(step *steps, const table *t, const recoding *r, const uint32_t *k,
                         uint32_t words) {
  words_resize(r->scalar, recoding_words(t), k, words);
  method_of(&t->layout)->recode(steps, r);
}

// Where negation is not free, a step's sign picks a stored negative.
INLINE uint32_t stored_column(const part *p, const step *s) {
  return s->column + (group_negates() ? 0 : p->positives & s->negative & ~mask_zero(s->column));
}

INLINE const uint8_t *step_entry_vartime(const table *t, const step *s) {
  uint32_t index = stored_column(layout_part(&t->layout, s->row), s);
  return index ? table_entry(t, layout_row_start(&t->layout, s->row) + index - 1)
               : identity_entry();
}
