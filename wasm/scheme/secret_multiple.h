// Multiplying by a secret, with the checks that keep a damaged result from being released.
#pragma once

#include "scheme/blinding.h"

// A damaged entry, or a fault on the way, almost surely leaves a result off the curve. Modulo p
// every number is an element, so there the rows' checksums stand in (scan.h).
KERNEL status entries_from_checked_elements(uint8_t *entries, element *elements, uint32_t count) {
  entries_from_elements(entries, elements, count);
  mask is_sound = MASK_TRUE;
#if GROUP_IS_CURVE
  for (uint32_t i = 0; i < count; i++) is_sound &= affine_is_on_curve(&elements[i]);
#endif
  // Without damage the answer is the same whatever the secret.
  return declassified(is_sound) ? OK : FAULT;
}

// entries[i] = scalars[i] * the table's base. With a blinding, the base is the generator and the
// scalars are of the type `scalar`, below the order.
KERNEL status secret_multiples(uint8_t *entries, const table *t, blinding *b,
                               const uint32_t *scalars, uint32_t scalar_words, uint32_t count) {
  if (!table_is_intact(t)) return FAULT;
  element *results = heap_borrow(count * (uint32_t)sizeof(element));
  if (!results) return OUT_OF_MEMORY;
  status result = b ? multiply_blinded(results, t, b, (const scalar *)scalars, count)
                    : table_multiply_scanned(t, results, scalars, scalar_words, count);
  if (result == OK) result = entries_from_checked_elements(entries, results, count);
  heap_give_back(results);
  return result;
}

// The generator, as a scheme uses it for secrets.
typedef struct {
  const table *table;
  blinding *blinding; // or NULL
} generator_for_secrets;

// A batch of keys or nonces, and their multiples of the generator.
typedef struct {
  scalar *scalars;
  uint8_t *entries;
  uint32_t count;
} secret_batch;

// The memory is borrowed until the export returns.
KERNEL status secret_batch_open(secret_batch *batch, uint32_t count) {
  uint8_t *entries = heap_borrow(count * (entry_bytes() + (uint32_t)sizeof(scalar)));
  if (!entries) return OUT_OF_MEMORY;
  *batch = (secret_batch){(scalar *)(entries + count * entry_bytes()), entries, count};
  return OK;
}

INLINE status secret_batch_multiply(const secret_batch *batch, const generator_for_secrets *g) {
  return secret_multiples(batch->entries, g->table, g->blinding, *batch->scalars, SCALAR_WORDS,
                          batch->count);
}

INLINE const uint8_t *secret_batch_entry(const secret_batch *batch, uint32_t i) {
  return batch->entries + i * entry_bytes();
}
