// What `harden` adds to a secret multiplication: the numbers that the processor handles differ
// from call to call, though the result does not.
//
// A multiple of the generator is computed as (k - b) G + B, where B = b G is secret. b starts as a
// random scalar, and before each use (b, B) becomes (2b + t, 2B + t G) for a fresh word t. A whole
// new pair would double the work. B joins last, by a complete addition: a sum that started from it
// would break the methods' arguments for distinct additions.
#pragma once

#include "base/checksum.h"
#include "method/fixed/execute.h"
#include "scheme/scalar.h"

enum BOUNDARY { BLINDING_STEP_BITS = 32 };

// The caller keeps this between calls. The curve's equation guards the point, as it does a table.
typedef struct {
  scalar offset;
  uint64_t checksum;
  element point;
} blinding_pair;

// Fresh for each call, and followed by a word t for each multiplication of a batch.
typedef struct {
  scalar factor, rescaling;
  uint32_t steps[];
} blinding_random;

typedef struct {
  blinding_pair pair;
  const table *step_table; // of the generator, for scalars of BLINDING_STEP_BITS
  const blinding_random *random;
} blinding;

// Takes SCALAR_WORDS random words.
KERNEL status blinding_seed(blinding_pair *pair, const table *generator, const uint32_t *random) {
  const ring *n = group_order();
  if (!table_is_intact(generator)) return FAULT;
  ring_montgomery(n, pair->offset, random, n->radix);
  SEAL(pair);
  return table_multiply_scanned(generator, &pair->point, pair->offset, ring_words(n), 1);
}

// Takes t G in `point`, and leaves the new B there.
KERNEL void blinding_advance(blinding_pair *pair, element *point, uint32_t t) {
  const ring *n = group_order();
  scalar step;
  ring_reduce(n, step, &t, 1);
  ring_add(n, pair->offset, pair->offset, pair->offset);
  ring_add(n, pair->offset, pair->offset, step);
  element_double(&pair->point, &pair->point);
  element_add(&pair->point, &pair->point, point);
  element_copy(point, &pair->point);
}

// results[i] = scalars[i] G, for scalars below the order.
KERNEL status multiply_blinded(element *results, const table *generator, blinding *b,
                               const scalar *scalars, uint32_t count) {
  const ring *n = group_order();
  if (!IS_INTACT(&b->pair) || !table_is_intact(b->step_table)) return FAULT;
  element *points = heap_borrow(count * (uint32_t)(sizeof(element) + sizeof(scalar)));
  if (!points) return OUT_OF_MEMORY;
  scalar *blinded = (scalar *)(points + count);
  bytes_zero(blinded, count * (uint32_t)sizeof(scalar));
  status result = table_multiply_scanned(b->step_table, points, b->random->steps, 1, count);
  for (uint32_t i = 0; result == OK && i < count; i++) {
    blinding_advance(&b->pair, &points[i], b->random->steps[i]);
    ring_subtract(n, blinded[i], scalars[i], b->pair.offset);
  }
  SEAL(&b->pair);
  if (result == OK)
    result = table_execute(generator, results, *blinded, SCALAR_WORDS, count, true,
                           b->random->rescaling);
  for (uint32_t i = 0; result == OK && i < count; i++)
    element_add(&results[i], &results[i], &points[i]);
  heap_give_back(points);
  return result;
}

#if GROUP_IS_CURVE
// Any other point is multiplied by k + r h n, where h n is the number of points. The top half of n
// is nearly constant on every curve here, so a shorter r would leave bits of k as they are.
#define BLINDED_FACTOR_WORDS (FIELD_WORDS / 2 + FIELD_WORDS % 2)
#define BLINDED_WORDS (FIELD_WORDS + BLINDED_FACTOR_WORDS)

// The number of points on the curve.
INLINE void count_curve_points(uint32_t *points) {
  words_copy(points, group_order()->modulus, FIELD_WORDS);
  words_scale(points, GROUP_IS_EDWARDS ? 8 : 1, 0, FIELD_WORDS);
}

// k + r points, which has at most the returned number of bits. On a twist k may exceed
// `points`, but by less than the gap up to the next power of two.
KERNEL SMALL uint32_t blind_scalar(uint32_t blinded[BLINDED_WORDS], const uint32_t *k,
                                   const uint32_t *points, const blinding_random *random) {
  uint32_t factor[BLINDED_FACTOR_WORDS], addend[BLINDED_WORDS];
  words_copy(factor, random->factor, BLINDED_FACTOR_WORDS);
  words_multiply(blinded, factor, BLINDED_FACTOR_WORDS, points, FIELD_WORDS);
  words_resize(addend, BLINDED_WORDS, k, FIELD_WORDS);
  words_add(blinded, blinded, addend, BLINDED_WORDS);
  return 32 * BLINDED_FACTOR_WORDS + words_bit_length_vartime(points, FIELD_WORDS);
}
#endif
