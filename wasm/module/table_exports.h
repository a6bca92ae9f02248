// Measuring, building, storing and using tables.
#pragma once

#include "method/fixed/build.h"
#include "module/group_exports.h"

typedef struct BOUNDARY {
  uint32_t bytes, entries, rows;
  uint32_t additions, distinct_additions, doublings; // while accumulating
  uint32_t final_additions, final_doublings;         // while recombining
  uint32_t buckets, scanned_entries, digits, split_words;
  uint32_t entry_bytes, stored_bytes, stored_scale_bits;
} measures;

// `use_order` says that the base's order divides the group's.
layout_status COLD_EXPORT(table_measure)(measures *out, uint32_t method, uint32_t first,
                                         uint32_t second, uint32_t scalar_bits,
                                         uint32_t use_order) {
  layout l;
  layout_status refusal =
      layout_init(&l, method, first, second, scalar_bits, use_order ? group_order() : NULL);
  if (refusal) return refusal;
  uint32_t weight_bits = 0;
  for (uint32_t j = 0; j < l.buckets; j++)
    weight_bits += (uint32_t)__builtin_popcount(bucket_weight(&l, j));
  out->bytes = table_bytes(&l);
  out->entries = layout_entries(&l);
  out->rows = layout_rows(&l);
  out->additions = l.steps - l.loads;
  out->distinct_additions = l.distinct_steps - (l.buckets == 1 && l.distinct_steps);
  out->doublings = l.doublings;
  out->final_additions = weight_bits - 1;
  out->final_doublings = bit_length_vartime(bucket_weight(&l, l.buckets - 1)) - 1;
  out->buckets = l.buckets;
  out->scanned_entries = l.scanned_entries;
  out->digits = l.radix ? l.digits : 0;
  out->split_words = l.aux_words ? split_table_words(&l.splits) : 0;
  out->entry_bytes = entry_bytes();
  out->stored_bytes = stored_bytes();
  out->stored_scale_bits = stored_scale_bits();
  return LAYOUT_OK;
}

// Takes arguments that table_measure accepts. Returns NULL when memory has run out.
table *COLD_EXPORT(table_create)(uint32_t method, uint32_t first, uint32_t second,
                                 uint32_t scalar_bits, uint32_t use_order) {
  table shape;
  shape.aux = NULL;
  shape.order = use_order ? group_order() : NULL;
  if (layout_init(&shape.layout, method, first, second, scalar_bits, shape.order)) return NULL;
  void *memory = heap_allocate_lasting(table_bytes(&shape.layout), table_working_bytes(&shape));
  return memory ? table_init(memory, &shape.layout, shape.order) : NULL;
}

void EXPORT(table_free)(table *t) { heap_free(t); }

// The base must be valid. Returns NULL when memory has run out.
builder *COLD_EXPORT(build_start)(table *t, const uint8_t *base, uint32_t checking) {
  element decoded;
  return element_decode(&decoded, base) ? builder_create(t, &decoded, checking) : NULL;
}

// Returns the number of entries done, which is all of them only at the end, or -1 if a checked
// entry is wrong.
int32_t COLD_EXPORT(build_run)(builder *b, uint32_t operations) {
  build_phase phase = builder_run(b, operations);
  if (phase == MISMATCH) return -1;
  return (int32_t)min32(b->done, layout_entries(&b->table->layout) - (phase != BUILT));
}

void EXPORT(build_free)(builder *b) { builder_free(b); }

INLINE bool table_has_entries(const table *t, uint32_t first, uint32_t count) {
  return (uint64_t)first + count <= layout_entries(&t->layout);
}

status EXPORT(table_store)(const table *t, uint8_t *out, uint32_t first, uint32_t count) {
  REQUIRE(table_has_entries(t, first, count));
  for (uint32_t i = 0; i < count; i++)
    entry_store(out + i * stored_bytes(), table_entry(t, first + i));
  return OK;
}

// Entries are loaded in order.
status EXPORT(table_load)(table *t, const uint8_t *in, uint32_t first, uint32_t count) {
  REQUIRE(table_has_entries(t, first, count));
  for (uint32_t i = 0; i < count; i++)
    if (!entry_load_vartime(table_entry(t, first + i), in + i * stored_bytes()))
      return INVALID_ELEMENT;
  if (first + count == layout_entries(&t->layout)) table_seal_rows(t);
  return OK;
}

KERNEL void entries_encode(uint8_t *out, const uint8_t *entries, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    entry_encode(out + i * element_bytes(), entries + i * entry_bytes());
}

KERNEL status public_multiples_vartime(uint8_t *entries, const table *t, const uint32_t *scalars,
                                       uint32_t scalar_words, uint32_t count) {
  element *results = heap_borrow(count * (uint32_t)sizeof(element));
  if (!results || !table_multiply(t, results, scalars, scalar_words, count, false))
    return OUT_OF_MEMORY;
  entries_from_elements(entries, results, count);
  return OK;
}

// Writes `count` encoded multiples. Scalars have `bits` bits, and are below 2^scalar_bits.
status EXPORT(table_apply)(const table *t, uint8_t *out, const uint8_t *scalars, uint32_t bits,
                           uint32_t count, uint32_t scanned) {
  REQUIRE(is_scalar_width(bits) && is_batch_size(count));
  uint32_t *words = scalars_decode(scalars, bits, count), width = WORDS_FOR_BITS(bits);
  uint8_t *entries = heap_borrow(count * entry_bytes());
  status result = !words || !entries ? OUT_OF_MEMORY
                  : scanned          ? secret_multiples(entries, t, NULL, words, width, count)
                                     : public_multiples_vartime(entries, t, words, width, count);
  if (result == OK) entries_encode(out, entries, count);
  return giving_memory_back(result);
}
