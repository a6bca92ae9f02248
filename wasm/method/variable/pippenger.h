// A sum of many multiples by Pippenger's buckets. Variable time.
//
// Scalars are cut into windows. Within a window each base is added to the bucket of its digit, and
// the buckets are then summed with their weights. So a term costs one addition a window, and no
// doubling. Several windows go at a time, which gives the adder many independent sums.
#pragma once

#include "method/variable/adder.h"
#include "method/variable/walk.h"

#define MAX_BUCKET_BYTES (1u << 19) // for the windows that go together, unless one needs more
#define MAX_BUCKET_WIDTH 12u

typedef struct {
  const term *terms;
  uint32_t count, bits, width;
  uint32_t windows, together, each; // in all, at a time, and the buckets of one
  element *bases;                   // prepared, on a curve
  element *buckets;                 // [window][digit - 1]
  element *running, *totals;        // [window]
  // A bucket's members are a list. A link is 2 (term + 1), plus 1 if the term is negated, or 0.
  uint32_t *first, *links; // [bucket], and [window][term]
  uint32_t *busy;          // the buckets that still have members
  adder adder;
} bucket_sum;

INLINE uint32_t buckets_for_width(uint32_t width) {
  return group_negates() ? 1u << (width - 1) : (1u << width) - 1;
}

// In additions. The first into a bucket is only a copy, and weighing a bucket takes two.
KERNEL uint32_t bucket_sum_cost(uint32_t count, uint32_t bits, uint32_t scalar_bits,
                                uint32_t width) {
  uint32_t windows = DIVIDE_UP(bits + group_negates(), width), each = buckets_for_width(width);
  return scalar_bits / width + windows * (2 * each - min32(each, count) + 2);
}

// `scalar_bits` adds up the lengths of all the scalars.
KERNEL SMALL uint32_t best_bucket_width(uint32_t count, uint32_t bits, uint32_t scalar_bits) {
  uint32_t width = 1;
  for (uint32_t other = 2; other <= MAX_BUCKET_WIDTH; other++)
    if (bucket_sum_cost(count, bits, scalar_bits, other) <
        bucket_sum_cost(count, bits, scalar_bits, width))
      width = other;
  return width;
}

KERNEL SMALL void bucket_sum_carve(bucket_sum *s, arena *a) {
  uint32_t buckets = s->together * s->each;
  s->bases = arena_take(a, GROUP_IS_CURVE ? s->count : 0, sizeof(element));
  s->buckets = arena_take(a, buckets + 2 * s->together, sizeof(element));
  s->first = arena_take(a, buckets, sizeof(uint32_t));
  s->busy = arena_take(a, buckets, sizeof(uint32_t));
  s->links = arena_take(a, s->together * s->count, sizeof(uint32_t));
  adder_carve(&s->adder, max32(buckets, 2 * s->together), a);
}

// Booth's signed digit, which needs no carry: the window's top bit counts negatively, and the bit
// below the window makes up for that of the window before.
INLINE int32_t bucket_digit(const bucket_sum *s, const uint32_t *k, uint32_t window) {
  uint32_t words = WORDS_FOR_BITS(s->bits), start = window * s->width;
  if (!group_negates()) return (int32_t)words_bits(k, words, start, s->width);
  uint32_t field = start ? words_bits(k, words, start - 1, s->width + 1)
                         : words_bits(k, words, 0, s->width) << 1;
  return (int32_t)((field + 1) / 2 - (field & 1u << s->width));
}

// Returns how many buckets have members.
KERNEL uint32_t list_members(const bucket_sum *s, uint32_t lowest, uint32_t windows) {
  uint32_t busy = 0;
  words_set(s->first, 0, windows * s->each);
  for (uint32_t t = 0; t < s->count; t++) {
    for (uint32_t w = 0; w < windows; w++) {
      int32_t digit = bucket_digit(s, s->terms[t].scalar, lowest + w);
      if (!digit) continue;
      uint32_t bucket = w * s->each + (uint32_t)(digit < 0 ? -digit : digit) - 1;
      if (!s->first[bucket]) s->busy[busy++] = bucket;
      s->links[w * s->count + t] = s->first[bucket];
      s->first[bucket] = 2 * (t + 1) + ((digit < 0) != s->terms[t].is_negated);
    }
  }
  return busy;
}

INLINE void add_member(bucket_sum *s, element *bucket, uint32_t t, bool negate, bool is_first) {
#if GROUP_HAS_BATCHES
  (void)is_first;
  adder_push(&s->adder, bucket, &s->bases[t], negate);
#else
  if (is_first) {
    element_copy(bucket, s->terms[t].base);
    if (negate) element_negate_vartime(bucket);
    return;
  }
#if GROUP_IS_CURVE
  element_add_prepared_vartime(bucket, &s->bases[t], negate);
#else
  element_add_vartime(bucket, bucket, s->terms[t].base);
#endif
#endif
}

// Each round takes one member from every bucket that has any.
KERNEL void fill_buckets(bucket_sum *s, uint32_t lowest, uint32_t windows) {
  for (uint32_t i = 0; i < windows * s->each; i++) element_set_identity(&s->buckets[i]);
  bool is_first = true;
  for (uint32_t busy = list_members(s, lowest, windows), left; busy;
       busy = left, is_first = false) {
    left = 0;
    for (uint32_t i = 0; i < busy; i++) {
      uint32_t bucket = s->busy[i], link = s->first[bucket], t = link / 2 - 1;
      add_member(s, &s->buckets[bucket], t, link % 2, is_first);
      s->first[bucket] = s->links[bucket / s->each * s->count + t];
      if (s->first[bucket]) s->busy[left++] = bucket;
    }
    adder_flush(&s->adder);
  }
}

// The sum of digit * bucket is the sum of the running sums from the top bucket down.
KERNEL SMALL void weigh_buckets(bucket_sum *s, uint32_t windows) {
  for (uint32_t w = 0; w < windows; w++) {
    element_copy(&s->running[w], &s->buckets[(w + 1) * s->each - 1]);
    element_copy(&s->totals[w], &s->running[w]);
  }
  // The totals lag a round behind, so that both kinds of addition share a flush.
  for (uint32_t left = s->each - 1, round = 0; round < s->each; round++, left--) {
    for (uint32_t w = 0; w < windows; w++) {
      if (round) adder_push(&s->adder, &s->totals[w], &s->running[w], false);
      if (left) adder_push(&s->adder, &s->running[w], &s->buckets[w * s->each + left - 1], false);
    }
    adder_flush(&s->adder);
  }
}

// Only a curve's terms may be negated. Returns false when memory has run out.
KERNEL SMALL bool sum_by_buckets_vartime(element *r, const term *terms, uint32_t count,
                                         uint32_t bits, uint32_t width) {
  bucket_sum s = {.terms = terms, .count = count, .bits = bits, .width = width};
  s.windows = DIVIDE_UP(bits + group_negates(), width), s.each = buckets_for_width(width);
  s.together =
      GROUP_HAS_BATCHES
          ? min32(s.windows, max32(1, MAX_BUCKET_BYTES / (s.each * (uint32_t)sizeof(element))))
          : 1;
  arena memory = {0};
  bucket_sum_carve(&s, &memory);
  if (!arena_place(&memory, heap_borrow(memory.bytes))) return false;
  bucket_sum_carve(&s, &memory);
  s.running = s.buckets + s.together * s.each, s.totals = s.running + s.together;
#if GROUP_IS_CURVE
  for (uint32_t t = 0; t < count; t++) element_copy(&s.bases[t], terms[t].base);
  odd_multiples_vartime(s.bases, 1, count);
#endif

  element_set_identity(r);
  for (uint32_t left = s.windows, windows; (windows = min32(left, s.together)); left -= windows) {
    fill_buckets(&s, left - windows, windows);
    weigh_buckets(&s, windows);
    for (uint32_t w = windows; w--;) {
      for (uint32_t i = 0; i < width; i++) element_double_vartime(r, r);
      element_add_vartime(r, r, &s.totals[w]);
    }
  }
  heap_give_back(memory.memory);
  return true;
}
