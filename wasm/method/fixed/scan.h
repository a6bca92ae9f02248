// Reads one entry of a row by reading them all under a mask.
#pragma once

#include "base/bytes.h"
#include "base/mask.h"
#include "base/vector.h"
#include "group/group.h"

// On a curve a damaged entry leaves the result off the curve. Modulo p every number is an element,
// so each row has a checksum instead, which its scan works out on the way.
#define HAS_ROW_CHECKSUMS (GROUP_HAS_CODEC && !GROUP_IS_CURVE)

#if ENTRY_VECTORS
// A short entry stays in registers. Where two fit, it finds the pair first, which halves the masks.
// Index 0 is the identity, and `out` has room for two entries.
KERNEL void scan_row(uint8_t *out, const uint8_t *row, uint32_t count, uint32_t index) {
  enum { GROUP = ENTRY_VECTORS <= 4 ? 2 : 1, VECTORS = GROUP * ENTRY_VECTORS };
  const u32x4 *entry = (const u32x4 *)row, *end = entry + count * ENTRY_VECTORS;
  const u32x4 *identity = (const u32x4 *)identity_entry();
  // The first group is the identity, with any entry that would be left over.
  const u32x4 *partner = count % GROUP ? entry : identity;
  uint32_t position = index + GROUP - 1 - count % GROUP;
  u32x4 found[VECTORS], distance = splat32(position / GROUP);
  UNROLL
  for (int v = 0; v < VECTORS; v++)
    found[v] = (v < ENTRY_VECTORS ? identity : partner)[v % ENTRY_VECTORS] & (u32x4)(distance == 0);
  NO_UNROLL // V8 would load every entry first, and run out of registers
  for (entry += count % GROUP * ENTRY_VECTORS; entry != end; entry += VECTORS) {
    distance -= 1;
    u32x4 wanted = (u32x4)(distance == 0);
    UNROLL
    for (int v = 0; v < VECTORS; v++) found[v] |= entry[v] & wanted;
  }
  // Choosing from memory, afterwards, keeps V8's order of loads in the loop the order of their use.
  u32x4 *chosen = (u32x4 *)out, is_last = splat32(mask_from_bit(position % GROUP));
  UNROLL
  for (int v = 0; v < VECTORS; v++) chosen[v] = found[v];
  __asm__ volatile("" : : : "memory");
  UNROLL
  for (int v = 0; v < VECTORS - ENTRY_VECTORS; v++)
    chosen[v] = vector_select(is_last, chosen[ENTRY_VECTORS + v], chosen[v]);
}
#else
// A bijection, so that damage to one word always shows. The product moves a change upwards, and the
// rotation brings it down again and into the next lane, so that two changes hardly ever cancel.
INLINE u32x4 stirred(u32x4 sum) {
  u8x16 b = (u8x16)(sum * 0x9e3779b1);
  return (u32x4)__builtin_shufflevector(b, b, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 0, 1);
}

// out |= whichever of `count` entries is `distance` ahead. All of them go into `sum`, if given.
INLINE void scan_entries(u32x4 *out, const u32x4 *entry, uint32_t vectors, uint32_t count,
                         uint32_t distance, u32x4 *sum) {
  u32x4 wanted[2];
  UNROLL
  for (uint32_t i = 0; i < count; i++) wanted[i] = splat32(mask_equal(distance, i));
  NO_UNROLL
  for (u32x4 *end = out + vectors; out < end; out += 4, entry += 4) {
    u32x4 read = {0};
    UNROLL
    for (uint32_t v = 0; v < 4; v++) {
      u32x4 found = out[v];
      UNROLL
      for (uint32_t i = 0; i < count; i++) {
        found |= entry[i * vectors + v] & wanted[i];
        read += entry[i * vectors + v];
      }
      out[v] = found;
    }
    if (sum) *sum = stirred(*sum) + read;
  }
}

// A long entry gathers in memory, from two entries at a time.
INLINE void scan_long_row(uint8_t *out, const uint8_t *row, uint32_t count, uint32_t index,
                          u32x4 *sum) {
  const u32x4 *entry = (const u32x4 *)row;
  uint32_t vectors = entry_bytes() / 16;
  bytes_zero(out, entry_bytes());
  scan_entries((u32x4 *)out, (const u32x4 *)identity_entry(), vectors, 1, index--, NULL);
  for (; count >= 2; count -= 2, index -= 2, entry += 2 * vectors)
    scan_entries((u32x4 *)out, entry, vectors, 2, index, sum);
  if (count) scan_entries((u32x4 *)out, entry, vectors, 1, index, sum);
}

// Index 0 is the identity.
KERNEL void scan_row(uint8_t *out, const uint8_t *row, uint32_t count, uint32_t index) {
  scan_long_row(out, row, count, index, NULL);
}

// Also returns the row's checksum, which does not depend on the index.
KERNEL uint64_t scan_and_sum_row(uint8_t *out, const uint8_t *row, uint32_t count, uint32_t index) {
  u32x4 sum = splat32(1);
  scan_long_row(out, row, count, index, &sum);
  return ((u64x2)sum)[0] * 0x9e3779b97f4a7c15 + ((u64x2)sum)[1];
}
#endif
