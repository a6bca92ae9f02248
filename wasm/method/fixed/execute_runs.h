// Faster ways through many steps or many scalars, for the groups that have them.
#pragma once

#include "method/fixed/execute_step.h"

// Scans a step's row once for a whole batch, where that pays.
KERNEL void share_scan(execution *e, uint32_t index) {
  const layout *l = &e->table->layout;
  e->has_found = false;
  if (!shares_scans(e)) return;
  uint32_t row = lane_step(e, 0, index)->row;
  const part *p = layout_part(l, row);
  uint32_t count = part_columns(p);
  if (count > SCAN_MAX_COLUMNS) return;
  if (HAS_ROW_CHECKSUMS) execution_scan(e, row, 0);
  for (uint32_t lane = 0; lane < e->lanes; lane++)
    e->columns[lane] = (uint8_t)stored_column(p, lane_step(e, lane, index));
  const uint8_t *entries = table_entry(e->table, layout_row_start(l, row));
  scan_row_for_lanes(e->found, e->columns, e->lanes, entries, count, e->transposed);
  e->has_found = true;
}

INLINE bool is_plain_step(const step *s) { return !s->doublings && s->kind <= STEP_ADD_DISTINCT; }

// Takes the leading steps in affine coordinates, with one inversion each for the whole batch,
// and returns how many. It stops at the first doubling or possibly equal pair.
KERNEL uint32_t run_affine_steps(execution *e) {
  uint32_t index = 0;
#if GROUP_HAS_BATCHES
  if (e->lanes < GROUP_BATCH_MINIMUM) return 0;
  for (; index < e->table->layout.steps; index++) {
    const step *common = lane_step(e, 0, index);
    if (!is_plain_step(common)) break;
    share_scan(e, index);
    if (common->kind == STEP_LOAD) {
      for (uint32_t lane = 0; lane < e->lanes; lane++) run_step(e, lane, lane_step(e, lane, index));
      continue;
    }
    for (uint32_t lane = 0; lane < e->lanes; lane++) {
      const step *s = lane_step(e, lane, index);
      mask negate;
      const uint8_t *entry = look_up(e, lane, s, &negate);
      if (buckets_are_scanned(e)) bucket_gather(e, lane, s);
      batch_prepare(&e->additions[lane], bucket_place(e, lane, s), entry, negate);
    }
    batch_add(e->additions, e->lanes, e->shared);
    for (uint32_t lane = 0; buckets_are_scanned(e) && lane < e->lanes; lane++)
      bucket_scatter(e, lane, lane_step(e, lane, index));
  }
#endif
  return (void)e, index;
}

// Takes a lone bucket's leading steps as one chain, with the same stopping rule.
KERNEL uint32_t run_chained_steps(execution *e) {
  uint32_t end = 0;
#if GROUP_HAS_CHAINS
  const layout *l = &e->table->layout;
  if (l->buckets > 1 || l->loads != 1) return 0;
  while (end < l->steps && is_plain_step(lane_step(e, 0, end))) end++;
  if (end <= GROUP_CHAIN_MINIMUM) return 0;
  for (uint32_t lane = 0; lane < e->lanes; lane++) {
    chain sum;
    run_step(e, lane, lane_step(e, lane, 0));
    hide_coordinates(e, lane_buckets(e, lane));
    chain_start(&sum, lane_buckets(e, lane));
    for (uint32_t index = 1; index < end; index++) {
      mask negate;
      const uint8_t *entry = look_up(e, lane, lane_step(e, lane, index), &negate);
      chain_add_entry(&sum, entry, negate);
    }
    chain_finish(lane_buckets(e, lane), &sum);
  }
#endif
  return (void)e, end;
}
