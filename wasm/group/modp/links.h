// Checks many products by one factor, to[i] = step from[i], for the price of a few.
//
// The claim is linear, so with random weights it implies sum(w to) = step sum(w from) modulo p.
// Let one product be wrong by e, and fix the other weights. Two values of its own weight that both
// pass differ by a multiple of p / gcd(e, p), so by at least the least prime factor of p. If the
// weights are below that factor, at most one value passes.
//
// Each link has four weights of 16 bits. If p has no factor below 2^64 they make one weight. If it
// is only known to have none below 2^16, each has an equation of its own. Either way a wrong
// product passes once in 2^64 checks, provided that the weights are drawn after the entries are
// fixed.
#pragma once

#include "base/fused.h"
#include "group/modp.h"

#define MAX_LINKS 256u
#define LINK_WEIGHTS 4u
enum BOUNDARY { LINK_RANDOM_BYTES = 2048 };
_Static_assert(LINK_RANDOM_BYTES == 2 * LINK_WEIGHTS * MAX_LINKS, "two bytes for each weight");

// 16 products of a word and a weight stay below 2^52.
#define LINKS_IN_A_DOUBLE 16u
// A weighted sum is below 2^72 p.
#define SUM_EXTRA_WORDS 3u

// For each weight and each word of an entry, the sum of their products: below 2^56.
typedef uint64_t link_columns[LINK_WEIGHTS][RING_MAX_WORDS];

typedef struct {
  f64x2 weights[MAX_LINKS][LINK_WEIGHTS];
  link_columns from, to;
  uint32_t equations;
} link_checker;

KERNEL void link_checker_init(link_checker *c, const uint16_t *random, bool is_one_equation) {
  for (uint32_t i = 0; i < MAX_LINKS; i++)
    for (uint32_t k = 0; k < LINK_WEIGHTS; k++, random++)
      c->weights[i][k] = (f64x2){*random, *random};
  c->equations = is_one_equation ? 1 : LINK_WEIGHTS;
}

// The double 2^52 + x has the integer x in its low bits, which converts both ways. Nothing rounds,
// fused or not, but no function of a fused module is excused from require_fusing.
KERNEL void links_weigh(link_columns columns, const link_checker *c, const uint8_t *const *entries,
                        uint32_t count) {
  if (FUSED) require_fusing();
  const f64x2 offset = {0x1p52, 0x1p52};
  const u32x4 offset_high = splat32(0x43300000);
  const uint32_t words = ROUND_UP(modp.modulus.words, 4);
  for (uint32_t k = 0; k < LINK_WEIGHTS; k++) bytes_zero(columns[k], 8 * words);
  for (uint32_t first = 0; first < count; first += LINKS_IN_A_DOUBLE) {
    const uint32_t end = min32(count, first + LINKS_IN_A_DOUBLE);
    for (uint32_t word = 0; word < words; word += 4) {
      f64x2 sums[LINK_WEIGHTS][2];
      UNROLL
      for (uint32_t k = 0; k < LINK_WEIGHTS; k++) sums[k][0] = sums[k][1] = offset;
      NO_UNROLL
      for (uint32_t i = first; i < end; i++) {
        u32x4 four = *(const u32x4 *)(entries[i] + 4 * word);
        f64x2 low = (f64x2)interleave_low32(four, offset_high) - offset;
        f64x2 high = (f64x2)interleave_high32(four, offset_high) - offset;
        UNROLL
        for (uint32_t k = 0; k < LINK_WEIGHTS; k++) {
          sums[k][0] = multiply_add(low, c->weights[i][k], sums[k][0]);
          sums[k][1] = multiply_add(high, c->weights[i][k], sums[k][1]);
        }
      }
      UNROLL
      for (uint32_t k = 0; k < LINK_WEIGHTS; k++) {
        u64x2 *totals = (u64x2 *)&columns[k][word];
        totals[0] += (u64x2)sums[k][0] - (u64x2)offset;
        totals[1] += (u64x2)sums[k][1] - (u64x2)offset;
      }
    }
  }
}

// One side of an equation, times 2^-96 modulo p. Both sides gain that factor, and it lets three
// rounds of Montgomery's reduction stand in for a division.
KERNEL void links_sum(uint32_t *sum, const link_checker *c, const link_columns columns,
                      uint32_t equation) {
  const ring *p = &modp.modulus;
  const uint32_t n = p->words, weights = LINK_WEIGHTS / c->equations;
  uint32_t wide[RING_MAX_WORDS + SUM_EXTRA_WORDS + 1];
  words_zero(wide, n + SUM_EXTRA_WORDS + 1);
  for (uint32_t k = equation; k < equation + weights; k++) {
    uint64_t carry = 0;
    for (uint32_t i = 0; i < n + SUM_EXTRA_WORDS; i++, carry >>= 32) {
      carry += ((uint64_t)wide[i] << 16) + (i < n ? columns[k][i] : 0);
      wide[i] = (uint32_t)carry;
    }
  }
  for (uint32_t low = 0; low < SUM_EXTRA_WORDS; low++) {
    uint64_t quotient = wide[low] * p->minus_inverse, carry = 0;
    uint32_t i = low;
    for (; i < low + n; i++, carry >>= 32)
      wide[i] = (uint32_t)(carry += quotient * p->modulus[i - low] + wide[i]);
    for (; i <= n + SUM_EXTRA_WORDS; i++, carry >>= 32) wide[i] = (uint32_t)(carry += wide[i]);
  }
  ring_reduce_once(p, sum, wide + SUM_EXTRA_WORDS, wide[n + SUM_EXTRA_WORDS]);
}

KERNEL bool link_holds_vartime(const element *step, const void *from, const void *to) {
  uint32_t product[RING_MAX_WORDS];
  element value;
  element_copy(&value, step);
  element_add_entry_vartime(&value, from, false);
  entries_from_elements((uint8_t *)product, &value, 1);
  return words_equal(product, to, modp.modulus.words);
}

// Takes at most MAX_LINKS pairs of entries.
KERNEL bool links_hold_vartime(link_checker *c, const element *step, const uint8_t *const *from,
                               const uint8_t *const *to, uint32_t count) {
  if (count <= c->equations) {
    for (uint32_t i = 0; i < count; i++)
      if (!link_holds_vartime(step, from[i], to[i])) return false;
    return true;
  }
  links_weigh(c->from, c, from, count);
  links_weigh(c->to, c, to, count);
  for (uint32_t equation = 0; equation < c->equations; equation++) {
    uint32_t from_sum[RING_MAX_WORDS], to_sum[RING_MAX_WORDS];
    links_sum(from_sum, c, c->from, equation);
    links_sum(to_sum, c, c->to, equation);
    if (!link_holds_vartime(step, from_sum, to_sum)) return false;
  }
  return true;
}
