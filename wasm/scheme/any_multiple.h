// Multiplying an element that has no table by a secret.
#pragma once

#include "method/variable/fixed_window.h"
#include "scheme/secret_multiple.h"

#if GROUP_HAS_ENDOMORPHISM
#include "recode/glv.h"

typedef uint32_t split_storage[2][FIELD_WORDS];

// Gallant, Lambert and Vanstone: two halves need half the doublings. Splitting would undo a
// multiple of the order, so the blinding is part of the split.
INLINE void split_secret(split_scalar *k, split_storage halves, const blinding_random *random) {
  if (WORDS_FOR_BITS(k->bits) != FIELD_WORDS) return;
  _Static_assert(GLV_BLINDING_WORDS <= SCALAR_WORDS, "the random factor must fill the blinding");
  glv_split(halves, k->is_negative, k->words[0], random ? random->factor : NULL);
  k->parts = 2, k->bits = random ? GLV_BLINDED_BITS : GLV_HALF_BITS;
  k->words[0] = halves[0], k->words[1] = halves[1];
}
#elif GROUP_IS_CURVE
typedef uint32_t split_storage[BLINDED_WORDS];

INLINE void split_secret(split_scalar *k, split_storage blinded, const blinding_random *random) {
  if (!random) return;
  uint32_t points[FIELD_WORDS], plain[FIELD_WORDS];
  count_curve_points(points);
  words_resize(plain, FIELD_WORDS, k->words[0], WORDS_FOR_BITS(k->bits));
  k->bits = blind_scalar(blinded, plain, points, random);
  k->words[0] = blinded;
}
#endif

// entry = k base, for k below 2^bits. On a curve, `random` blinds the base, and a scalar that is
// below the order and as wide; otherwise it is NULL.
KERNEL status secret_multiple_of(uint8_t *entry, element *base, const uint32_t *k, uint32_t bits,
                                 const blinding_random *random) {
  split_scalar split = {.parts = 1, .bits = bits, .words = {k}};
#if GROUP_IS_CURVE
  split_storage storage;
  split_secret(&split, storage, random);
  if (random) element_rescale(base, random->rescaling);
#else
  if (group_has_short_multiples()) return entry_of_short_multiple(entry, base, k, bits), OK;
#endif
  element product;
  if (!multiply_by_windows(&product, base, &split, random)) return OUT_OF_MEMORY;
  return entries_from_checked_elements(entry, &product, 1);
}
