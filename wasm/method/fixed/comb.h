// `comb` (RNP19 Algorithm 3, after Lim and Lee): one row of subset sums, read once for each
// position of the comb, with a doubling in between. multi_comb.h uses the same code on more blocks.
//
// With spacing s, tooth i of block b reads bit (b * teeth + i) * s + position.
#pragma once

#include "method/fixed/layout.h"

// The blocks are the second part; `digits` is the spacing.
INLINE const part *comb_blocks(const layout *l) { return &l->parts[1]; }

// The bucket and the entry are signed sums of different powers of two, all below 2^reach. So
// their sum and difference are nonzero and below 2^reach, unless both are empty.
KERNEL step_kind comb_step_kind(const layout *l, uint32_t position, uint32_t block) {
  uint32_t spacing = l->digits, passes = spacing - position;
  if (passes == 1 && block == 0) return STEP_LOAD;
  uint32_t blocks_read = passes == 1 ? block + 1 : comb_blocks(l)->rows;
  uint32_t reach = (blocks_read * comb_blocks(l)->teeth - 1) * spacing + passes;
  return reach <= l->distinct_bits ? STEP_ADD_DISTINCT : STEP_ADD;
}

COLD layout_status comb_lay_out_blocks(layout *l, uint32_t blocks, uint32_t teeth, row_kind kind) {
  if (teeth < 1 || teeth > MAX_TEETH) return TEETH_OUT_OF_RANGE;
  if (blocks < 1 || blocks > l->scalar_bits) return BLOCKS_OUT_OF_RANGE;
  uint32_t columns = kind == SUBSET_SUMS ? (1u << teeth) - 1 : 1u << (teeth - 1);
  l->parts[1] = (part){blocks, columns, 0, kind, 0, teeth};
  l->digits = DIVIDE_UP(l->scalar_bits, blocks * teeth);
  l->steps = blocks * l->digits;
  l->loads = 1;
  l->doublings = l->digits - 1;
  l->scanned_entries = l->steps * columns;
  for (uint32_t i = 0; l->distinct_bits && i < l->steps; i++)
    l->distinct_steps += comb_step_kind(l, i / blocks, i % blocks) != STEP_ADD;
  return LAYOUT_OK;
}

// A row before the blocks shares the first tooth's anchor.
COLD void comb_ratio(const layout *l, const ring *order, uint32_t anchor, anchor_ratio *ratio) {
  (void)order;
  if (anchor > l->parts[0].rows) ratio->doublings = l->digits;
}

// `count` bits of the scalar, `spacing` apart from the `first`. Bits past its end are zero. Only
// the scalar is secret.
INLINE uint32_t gather_bits(const uint32_t *k, uint32_t words, uint32_t first, uint32_t spacing,
                            uint32_t count) {
  uint32_t gathered = 0;
  NO_UNROLL
  for (uint32_t i = 0, bit = first; i < count && bit < 32 * words; i++, bit += spacing)
    gathered |= (k[bit / 32] >> bit % 32 & 1) << i;
  return gathered;
}

static void comb_recode(step *steps, const recoding *r) {
  const layout *l = r->layout;
  const part *p = comb_blocks(l);
  bool is_signed = p->kind == SIGNED_SUBSETS;
  uint32_t words = WORDS_FOR_BITS(l->scalar_bits);
  for (uint32_t position = l->digits; position--;) {
    for (uint32_t block = 0; block < p->rows; block++, steps++) {
      // An odd k is the sum of +-2^i, with + where (k >> 1) + 2^top has a one. The top bit is
      // the last tooth's, in the last block at the highest position.
      const uint32_t first = block * p->teeth * l->digits + position + is_signed;
      const uint32_t has_top = is_signed && block == p->rows - 1 && position == l->digits - 1;
      const uint32_t gathered =
          gather_bits(r->scalar, words, first, l->digits, p->teeth) | has_top << (p->teeth - 1);
      mask negative = is_signed ? ~mask_from_bit(gathered >> (p->teeth - 1)) : 0;
      uint32_t column = is_signed ? ((gathered ^ negative) & (p->positives - 1)) + 1 : gathered;
      TRACE(COMB_TEETH, position, block, gathered, column, negative & 1);
      step_kind kind = comb_step_kind(l, position, block);
      *steps = make_step(l->parts[0].rows + block, kind, 0, column, negative);
      steps->doublings = block == 0 && kind != STEP_LOAD;
    }
  }
}

COLD layout_status comb_lay_out(layout *l, const ring *order) {
  (void)order;
  return comb_lay_out_blocks(l, 1, l->first, SUBSET_SUMS);
}

static const fixed_method COMB = {
    .lay_out = comb_lay_out, .ratio = comb_ratio, .recode = comb_recode};
