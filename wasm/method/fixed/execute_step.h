// The state of a multiplication, and its general step: look an entry up, and add it to a bucket.
#pragma once

#include "method/fixed/scan.h"
#include "method/fixed/scan_batch.h"
#include "method/fixed/table.h"

typedef struct {
  const table *table;
  uint32_t lanes;            // scalars in flight
  uint32_t first_bucket;     // 1 if bucket 0 is a dummy
  const uint32_t *rescaling; // random words that hide projective coordinates, or NULL
  recoding recoding;
  step *steps;      // [lane][step]
  element *buckets; // [lane][bucket]
  element *held;    // [lane]: a copy of the bucket that a scanned step works on
  uint8_t *found;   // [lane]: the entries that scans have read
  bool has_found;   // whether one scan has already served every lane of this step
  bool is_damaged;  // whether a row has failed its checksum
  uint8_t *columns, *transposed;
#if GROUP_HAS_BATCHES
  batch_addition *additions;
  batch_scratch *shared;
#endif
} execution;

INLINE bool shares_scans(const execution *e) {
  return e->lanes >= SCAN_MIN_LANES && e->recoding.scanned;
}

KERNEL void execution_carve(execution *e, arena *a) {
  const layout *l = &e->table->layout;
  recoding_carve(&e->recoding, e->table, a);
  e->steps = arena_take(a, e->lanes * l->steps, sizeof(step));
  e->buckets = arena_take(a, e->lanes * l->buckets, sizeof(element));
  e->held = arena_take(a, l->buckets > 1 ? e->lanes : 0, sizeof(element));
  uint32_t sharing = shares_scans(e) ? ROUND_UP(e->lanes, SCAN_LANES) : 0;
  uint32_t longest = max32(part_columns(&l->parts[0]), part_columns(&l->parts[1]));
  uint32_t transposed = ROUND_UP(min32(longest, SCAN_MAX_COLUMNS) + 1, 16);
  e->columns = arena_take(a, sharing, 1);
  e->transposed = arena_take(a, sharing ? transposed : 0, entry_bytes());
  e->found = arena_take(a, max32(sharing, 2), entry_bytes());
  e->has_found = false;
#if GROUP_HAS_BATCHES
  uint32_t batched = e->lanes >= GROUP_BATCH_MINIMUM ? e->lanes : 0;
  e->additions = arena_take(a, batched, sizeof(batch_addition));
  e->shared = arena_take(a, batched, sizeof(batch_scratch));
#endif
}

// The heap that one multiplication needs.
KERNEL uint32_t table_working_bytes(const table *t) {
  arena a = {0};
  execution e;
  e.table = t, e.lanes = 1;
  execution_carve(&e, &a);
  return a.bytes;
}

INLINE const step *lane_step(const execution *e, uint32_t lane, uint32_t index) {
  return &e->steps[lane * e->table->layout.steps + index];
}

INLINE element *lane_buckets(const execution *e, uint32_t lane) {
  return &e->buckets[lane * e->table->layout.buckets];
}

// Leaves a row's entry at the start of `found`.
INLINE void execution_scan(execution *e, uint32_t row, uint32_t column) {
  const layout *l = &e->table->layout;
  const uint8_t *entries = table_entry(e->table, layout_row_start(l, row));
  uint32_t count = part_columns(layout_part(l, row));
#if HAS_ROW_CHECKSUMS
  e->is_damaged |=
      scan_and_sum_row(e->found, entries, count, column) != e->table->row_checksums[row];
#else
  scan_row(e->found, entries, count, column);
#endif
}

// Finds a step's entry, and any sign that is left for the addition.
INLINE const uint8_t *look_up(execution *e, uint32_t lane, const step *s, mask *negate) {
  *negate = group_negates() ? s->negative : 0;
  if (e->has_found) return e->found + lane * entry_bytes();
  if (!e->recoding.scanned) return step_entry_vartime(e->table, s);
  execution_scan(e, s->row, stored_column(layout_part(&e->table->layout, s->row), s));
  return e->found;
}

INLINE bool buckets_are_scanned(const execution *e) {
  return e->recoding.scanned && e->table->layout.buckets > 1;
}

// Where a step's addition takes place.
INLINE element *bucket_place(const execution *e, uint32_t lane, const step *s) {
  if (buckets_are_scanned(e)) return &e->held[lane];
  return lane_buckets(e, lane) + (e->recoding.scanned ? 0 : s->bucket);
}

// A dummy step works on a copy of the first real bucket, and its result is dropped.
KERNEL void bucket_gather(const execution *e, uint32_t lane, const step *s) {
  element *buckets = lane_buckets(e, lane);
  element_copy(&e->held[lane], &buckets[e->first_bucket]);
  for (uint32_t j = e->first_bucket + 1; j < e->table->layout.buckets; j++)
    element_select(&e->held[lane], &buckets[j], mask_equal(s->bucket, j));
}

KERNEL void bucket_scatter(const execution *e, uint32_t lane, const step *s) {
  element *buckets = lane_buckets(e, lane);
  for (uint32_t j = e->first_bucket; j < e->table->layout.buckets; j++)
    element_select(&buckets[j], &e->held[lane], mask_equal(s->bucket, j));
}

INLINE void execution_double(const execution *e, element *r) {
  if (e->recoding.scanned)
    element_double(r, r);
  else
    element_double_vartime(r, r);
}

// A sum that starts from an entry has z = 1 until this hides it. One that is still the identity
// will take its next entry's z; that is as rare as a zero digit.
INLINE void hide_coordinates(const execution *e, element *sum) {
#if GROUP_IS_CURVE
  if (e->rescaling) element_rescale(sum, e->rescaling);
#endif
  (void)e, (void)sum;
}

KERNEL void run_step(execution *e, uint32_t lane, const step *s) {
  if (s->kind == STEP_NONE) return;
  element *buckets = lane_buckets(e, lane), *sum = bucket_place(e, lane, s);
  for (uint32_t i = 0; i < s->doublings; i++) {
    execution_double(e, buckets);
    TRACE_ELEMENT(BUCKET_DOUBLED, buckets, 0);
  }
  mask negate;
  const uint8_t *entry = look_up(e, lane, s, &negate);
  TRACE_ENTRY(LOOKUP, entry, negate, s->row, s->column, s->negative & 1);
  if (s->kind == STEP_LOAD) {
    element_from_entry(&buckets[s->bucket], entry, negate);
    TRACE_ELEMENT(BUCKET_LOADED, &buckets[s->bucket], s->bucket);
    return;
  }
  if (buckets_are_scanned(e)) bucket_gather(e, lane, s);
  if (e->recoding.scanned)
    element_add_entry(sum, entry, negate, s->kind == STEP_ADD_DISTINCT);
  else
    element_add_entry_vartime(sum, entry, negate);
  if (buckets_are_scanned(e)) {
    hide_coordinates(e, sum); // any step may be a bucket's first
    bucket_scatter(e, lane, s);
  }
  TRACE_ELEMENT(BUCKET_ADDED, sum, s->bucket);
}
