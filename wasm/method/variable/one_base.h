// Several multiples of one base, which share its doublings (Yao). Variable time.
//
// It runs from the low bits up. Where a scalar's sliding window has the odd digit d, the doubled
// base goes into that scalar's bucket for d. The multiple is then the sum of d times each bucket.
#pragma once

#include "base/heap.h"
#include "group/group.h"
#include "recode/wnaf.h"

#define ONE_BASE_WIDTH 4u
#define ONE_BASE_BUCKETS (1u << (ONE_BASE_WIDTH - 1))

// r = the sum of (2i + 1) buckets[i], as twice the sum of i buckets[i], and then each bucket once.
KERNEL void weigh_odd_buckets_vartime(element *r, element *buckets) {
  element_set_identity(r);
  for (uint32_t i = ONE_BASE_BUCKETS - 1; i; i--) {
    element_add_vartime(r, r, &buckets[i]);
    element_add_vartime(&buckets[i - 1], &buckets[i - 1], &buckets[i]);
  }
  element_double_vartime(r, r);
  element_add_vartime(r, r, &buckets[0]);
}

// r[i] = scalars[i] base, for scalars below 2^bits. Returns false when memory has run out.
KERNEL bool multiples_of_one_base_vartime(element *r, const element *base,
                                          const uint32_t *const *scalars, uint32_t count,
                                          uint32_t bits) {
  const uint32_t length = bits + 1, all_buckets = count * ONE_BASE_BUCKETS;
  element *buckets = heap_borrow(all_buckets * (uint32_t)sizeof(element) + 4 * count * length);
  if (!buckets) return false;
  int32_t *digits = (int32_t *)(buckets + all_buckets);
  for (uint32_t i = 0; i < all_buckets; i++) element_set_identity(&buckets[i]);
  for (uint32_t i = 0; i < count; i++)
    window_digits_vartime(digits + i * length, scalars[i], bits, ONE_BASE_WIDTH, false, false);

  element *doubled = &r[0];
  element_copy(doubled, base);
  for (uint32_t position = 0, doublings = 0; position < bits; position++) {
    for (uint32_t i = 0; i < count; i++) {
      const uint32_t digit = (uint32_t)digits[i * length + position];
      if (!digit) continue;
      for (; doublings < position; doublings++) element_double_vartime(doubled, doubled);
      element *bucket = &buckets[i * ONE_BASE_BUCKETS + digit / 2];
      element_add_vartime(bucket, bucket, doubled);
    }
  }
  for (uint32_t i = 0; i < count; i++)
    weigh_odd_buckets_vartime(&r[i], &buckets[i * ONE_BASE_BUCKETS]);
  heap_give_back(buckets);
  return true;
}
