// Runs any method's steps against its table, for one scalar or a batch.
//
// Scanned, it reads whole rows and every bucket, so no address depends on the scalar. Direct, it
// reads only what it needs and is variable time. A batch takes each step for all its scalars
// while the row is in cache.
#pragma once

#include "base/status.h"
#include "method/fixed/execute_runs.h"

#define BATCH_WORKING_BYTES (2u << 20)

// The weighted sum of the buckets, by double-and-add over all the weights at once (RNP19
// Algorithm 9, steps 7 to 11). The weights are public.
KERNEL void recombine(const execution *e, element *r, const element *buckets) {
  const layout *l = &e->table->layout;
  bool started = false;
  for (uint32_t bit = bit_length_vartime(bucket_weight(l, l->buckets - 1)); bit--;) {
    if (started) {
      execution_double(e, r);
      TRACE_ELEMENT(RESULT_DOUBLED, r, bit);
    }
    for (uint32_t j = l->buckets; j--;) {
      if (!(bucket_weight(l, j) >> bit & 1)) continue;
      if (!started)
        element_copy(r, &buckets[j]);
      else if (e->recoding.scanned)
        element_add(r, r, &buckets[j]);
      else
        element_add_vartime(r, r, &buckets[j]);
      TRACE_ELEMENT(RESULT_ADDED, r, bit, j, started);
      started = true;
    }
  }
}

KERNEL void execution_run(execution *e, element *results, const uint32_t *scalars,
                          uint32_t scalar_words) {
  const layout *l = &e->table->layout;
  for (uint32_t lane = 0; lane < e->lanes; lane++, scalars += scalar_words) {
    table_recode(&e->steps[lane * l->steps], e->table, &e->recoding, scalars, scalar_words);
    for (uint32_t j = l->loads; j < l->buckets; j++)
      element_set_identity(lane_buckets(e, lane) + j);
  }
  uint32_t done = run_affine_steps(e);
  for (uint32_t index = done ? done : run_chained_steps(e); index < l->steps; index++) {
    if (e->lanes > 1) share_scan(e, index);
    for (uint32_t lane = 0; lane < e->lanes; lane++) {
      run_step(e, lane, lane_step(e, lane, index));
      if (!index) hide_coordinates(e, lane_buckets(e, lane));
    }
  }
  for (uint32_t lane = 0; lane < e->lanes; lane++)
    recombine(e, &results[lane], lane_buckets(e, lane));
}

// results[i] = scalars[i] * base, for scalars below 2^scalar_bits that are `scalar_words` apart.
// `rescaling` is as in `execution`. After a FAULT the results are of no use.
KERNEL status table_execute(const table *t, element *results, const uint32_t *scalars,
                            uint32_t scalar_words, uint32_t count, bool scanned,
                            const uint32_t *rescaling) {
  execution e;
  e.rescaling = rescaling;
  e.table = t;
  e.is_damaged = false;
  e.first_bucket = !bucket_weight(&t->layout, 0);
  e.recoding.scanned = scanned;
  uint32_t most = count > 1 ? max32(1, BATCH_WORKING_BYTES / table_working_bytes(t)) : 1;
  for (uint32_t done = 0; done < count; done += e.lanes) {
    e.lanes = min32(most, count - done);
    arena a = {0};
    execution_carve(&e, &a);
    if (!arena_place(&a, heap_borrow(a.bytes))) return OUT_OF_MEMORY;
    execution_carve(&e, &a);
    execution_run(&e, results + done, scalars + done * scalar_words, scalar_words);
    heap_give_back(a.memory);
  }
  return e.is_damaged ? FAULT : OK;
}

// Constant time.
INLINE status table_multiply_scanned(const table *t, element *results, const uint32_t *scalars,
                                     uint32_t scalar_words, uint32_t count) {
  return table_execute(t, results, scalars, scalar_words, count, true, NULL);
}

// For direct lookups, and for the lab. Neither can notice damage, so false means no memory.
INLINE bool table_multiply(const table *t, element *results, const uint32_t *scalars,
                           uint32_t scalar_words, uint32_t count, bool scanned) {
  return table_execute(t, results, scalars, scalar_words, count, scanned, NULL) == OK;
}
