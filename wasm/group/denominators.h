// Inverting many points' denominators at once.
#pragma once

#include "base/heap.h"
#include "group/group.h"

// Inverts the z of `count` elements that are `step` elements apart. They share one inversion,
// unless the heap has no room for the running products.
KERNEL void invert_denominators(element *first, uint32_t step, uint32_t count) {
  fe *products = count > 1 ? heap_borrow(count * (uint32_t)sizeof(fe)) : NULL;
  if (!products) {
    for (; count; count--, first += step) fe_invert(&first->z, &first->z);
    return;
  }
  fe_invert_all(&first->z, step * sizeof(element), count, products);
  heap_give_back(products);
}
