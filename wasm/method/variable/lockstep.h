// Many sums at once, in affine coordinates. Each round takes the next doubling or addition of every
// sum, and they all share one inversion. Variable time.
#pragma once

#include "method/variable/adder.h"
#include "method/variable/walk.h"

// With fewer sums, the inversions cost more than affine coordinates save.
#define LOCKSTEP_MINIMUM 32

typedef struct {
  walk walk;
  addition next;
  bool has_next;
  uint32_t position; // that the sum has reached
} sum_lane;

// Each sum has one base, and perhaps its image, so that its multiples are the walk's first run.
KERNEL void lockstep_multiples(sum_lane *lanes, element *doubles, const sum_terms *sums,
                               uint32_t count, adder *q) {
  for (uint32_t i = 0; i < count; i++) {
    element_copy(lanes[i].walk.multiples, sums[i].terms->base);
    element_copy(&doubles[i], sums[i].terms->base);
    adder_push(q, &doubles[i], &doubles[i], false);
  }
  adder_flush(q);
  for (uint32_t j = 1; j < lanes->walk.stored; j++) {
    for (uint32_t i = 0; i < count; i++) {
      element *multiple = &lanes[i].walk.multiples[j];
      element_copy(multiple, multiple - 1);
      adder_push(q, multiple, &doubles[i], false);
    }
    adder_flush(q);
  }
#if GROUP_HAS_ENDOMORPHISM
  for (uint32_t i = 0; i < count; i++)
    if (sums[i].count > 1) walk_map_multiples(&lanes[i].walk, 1);
#endif
}

// Queues the sum's next operation. Returns false if it has none.
INLINE bool lane_advance(sum_lane *l, element *sum, adder *q) {
  if (l->position > (l->has_next ? l->next.position : 0)) {
    l->position--;
    adder_push(q, sum, sum, false);
    return true;
  }
  if (!l->has_next) return false;
  element unpacked;
  if (l->next.entry) element_from_entry(&unpacked, l->next.entry, 0);
  adder_push(q, sum, l->next.entry ? &unpacked : l->next.multiple, l->next.negate);
  l->has_next = walk_next(&l->walk, &l->next);
  return true;
}

KERNEL SMALL sum_lane *lockstep_carve(recoding *recodings, adder *q, const sum_terms *sums,
                                      uint32_t count, arena *a) {
  sum_lane *lanes = arena_take(a, count, sizeof(sum_lane));
  walk unused;
  for (uint32_t i = 0; i < count; i++) walk_carve(lanes ? &lanes[i].walk : &unused, &sums[i], a);
  walk_carve_recodings(recodings, sums, a);
  adder_carve(q, count, a);
  return lanes;
}

// The sums have the same tables and width, and affine bases. The results are affine too. Returns
// false when memory has run out.
KERNEL bool sums_in_lockstep_vartime(element *results, const sum_terms *sums, uint32_t count) {
  adder q;
  recoding recodings[MAX_TABLE_TERMS];
  arena memory = {0};
  lockstep_carve(recodings, &q, sums, count, &memory);
  if (!arena_place(&memory, heap_borrow(memory.bytes))) return false;
  sum_lane *lanes = lockstep_carve(recodings, &q, sums, count, &memory);
  lockstep_multiples(lanes, results, sums, count, &q);
  for (uint32_t i = 0; i < count; i++) {
    sum_lane *l = &lanes[i];
    walk_start(&l->walk, &sums[i], recodings);
    l->has_next = walk_next(&l->walk, &l->next);
    l->position = l->has_next ? l->next.position : 0;
    element_set_identity(&results[i]);
  }
  for (bool is_busy = true; is_busy; adder_flush(&q)) {
    is_busy = false;
    for (uint32_t i = 0; i < count; i++) is_busy |= lane_advance(&lanes[i], &results[i], &q);
  }
  heap_give_back(memory.memory);
  return true;
}
