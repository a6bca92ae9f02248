// Secret multiples of the generator, and their blinding.
#pragma once

#include "module/scalar_exports.h"
#include "module/table_exports.h"

// The sizes of what the caller provides: a blinding, its part that is kept between calls, and the
// random bytes for a batch.
uint32_t EXPORT(blinding_bytes)(void) { return sizeof(blinding); }
uint32_t EXPORT(blinding_kept_bytes)(void) { return sizeof(blinding_pair); }
uint32_t EXPORT(blinding_random_bytes)(uint32_t count) {
  return (uint32_t)sizeof(blinding_random) + 4 * count;
}

// Makes the part that is kept, from the random bytes for a batch of none.
status EXPORT(blinding_create)(blinding *b, const table *generator, const blinding_random *random) {
  REQUIRE(group_suits_schemes());
  return blinding_seed(&b->pair, generator, random->factor);
}

// Readies a blinding, whose kept part is in place, for one call.
void EXPORT(blinding_begin)(blinding *b, const table *step_table, const blinding_random *random) {
  b->step_table = step_table, b->random = random;
}

KERNEL status multiply_generator(uint8_t *out, const generator_for_secrets *g, const uint8_t *keys,
                                 uint32_t count) {
  secret_batch secrets;
  TRY(secret_batch_open(&secrets, count));
  for (uint32_t i = 0; i < count; i++)
    TRY(secret_key_decode(secrets.scalars[i], keys + i * ring_bytes(group_order())));
  TRY(secret_batch_multiply(&secrets, g));
  entries_encode(out, secrets.entries, count);
  return OK;
}

// Writes the encoded multiple for each key. Returns INVALID_KEY unless all are from 1 to n - 1.
status EXPORT(generator_multiply)(const table *generator, blinding *b, uint8_t *out,
                                  const uint8_t *keys, uint32_t count) {
  REQUIRE(group_suits_schemes() && is_batch_size(count));
  return giving_memory_back(
      multiply_generator(out, &(generator_for_secrets){generator, b}, keys, count));
}
