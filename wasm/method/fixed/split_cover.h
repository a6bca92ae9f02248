// `split-cover`: splitting by a perfect cover, with seeded buckets.
//
// The multipliers +-2^j, j < h, tile the nonzero residues modulo a prime R, so a row holds one
// multiple in 2h (one in h, without signs). Only the low L digits are split. The quotient above
// them absorbs the last carry and is written as h digits in base Q. Digit j, less z = Q/2 where
// signs are free, loads bucket j from a row of multiples of Q^j R^L / 2^j modulo the order n.
//
// Carries are at most m = 2^(h-1) in size. Adding m to the quotient keeps it positive, and the
// offset A = (z (Q^h - 1)/(Q - 1) - m) R^L, added to the scalar modulo n, makes up for m and z.
// The aux words are the splits and then A.
#pragma once

#include "method/fixed/radix.h"
#include "recode/small.h"

#define MAX_COVER_DEPTH 12u
#define SEED_WORDS 10 // for Q^h

INLINE uint32_t cover_depth(const layout *l) { return l->second; }
INLINE uint32_t cover_largest_carry(const layout *l) { return 1u << (cover_depth(l) - 1); }
INLINE uint32_t cover_seed_centre(const layout *l) { return l->negates ? l->seed_radix / 2 : 0; }

// Whether h divides the order of 2 modulo R, up to sign where signs are free.
COLD bool cover_tiles(const layout *l) {
  uint32_t size = (l->radix - 1) >> l->negates;
  if (size % cover_depth(l)) return false;
  for (uint32_t rest = cover_depth(l); rest > 1;) {
    // The order has the factor prime^e unless it divides `size` with that factor cut to e - 1.
    uint32_t prime = least_factor_vartime(rest), exponent = size;
    while (exponent % prime == 0) exponent /= prime;
    for (rest /= prime; rest % prime == 0; rest /= prime) exponent *= prime;
    uint32_t power = power_of_two_vartime(exponent, l->radix);
    if (power == 1 || (l->negates && power == l->radix - 1)) return false;
  }
  return true;
}

// r = factor * base^exponent + addend
COLD void seed_power(uint32_t *r, uint32_t factor, uint32_t base, uint32_t exponent,
                     uint32_t addend) {
  words_set(r, factor, SEED_WORDS);
  while (exponent--) words_scale(r, base, 0, SEED_WORDS);
  words_scale(r, 1, addend, SEED_WORDS);
}

// The least Q with Q^h > quotient + 2m, or 0 if it exceeds `most`, which is at most MAX_RADIX.
COLD uint32_t cover_seed_radix(const layout *l, const uint32_t *quotient, uint32_t words,
                               uint32_t most) {
  uint32_t needed[SEED_WORDS], power[SEED_WORDS], too_small = 0, bits = bit_length_vartime(most);
  if (words_bit_length_vartime(quotient, words) > bits * cover_depth(l)) return 0;
  words_resize(needed, SEED_WORDS, quotient, words);
  words_scale(needed, 1, 2 * cover_largest_carry(l), SEED_WORDS);
  for (uint32_t bit = 1u << (bits - 1); bit; bit /= 2) {
    seed_power(power, 1, too_small | bit, cover_depth(l), 0);
    if (!words_less(needed, power, SEED_WORDS)) too_small |= bit;
  }
  return too_small < most ? too_small + 1 : 0;
}

COLD layout_status split_cover_lay_out(layout *l, const ring *order) {
  uint32_t radix = l->first, depth = cover_depth(l);
  layout_status status = radix_lay_out_digits(l, radix, l->scalar_bits);
  if (status) return status;
  if (radix == 2 || !is_prime_vartime(radix)) return RADIX_NOT_PRIME;
  if (depth < 1 || depth > MAX_COVER_DEPTH || cover_largest_carry(l) >= radix)
    return COVER_DEPTH_OUT_OF_RANGE;
  if (!cover_tiles(l)) return COVER_DOES_NOT_TILE;
  if (!order) return NEEDS_ODD_ORDER;
  uint32_t columns = ((radix - 1) >> l->negates) / depth;
  if (!split_format_init(&l->splits, radix, l->negates, columns, depth, cover_largest_carry(l)))
    return SPLIT_TOO_WIDE;

  // L is the least count whose seed rows are at most twice as long as the others. The search
  // starts 2h + 3 digits short of the order, where they are still far longer.
  uint32_t quotient[RING_MAX_WORDS], words = order->words, most = l->digits;
  uint32_t most_seed_radix = min32(MAX_RADIX, (2 * columns << l->negates) + 1);
  l->digits = max32(radix_digit_count(radix, order->bits), 2 * depth + 4) - 2 * depth - 3;
  words_resize(quotient, words, order->modulus, words);
  for (uint32_t taken = 0;; taken = l->digits++) {
    if (l->digits > most) return SEEDS_DO_NOT_FIT;
    radix_digits(NULL, l->digits - taken, radix, quotient, order->bits);
    l->seed_radix = cover_seed_radix(l, quotient, words, most_seed_radix);
    if (l->seed_radix) break;
  }
  uint32_t seed_columns = l->negates ? l->seed_radix / 2 : l->seed_radix - 1;

  // Times 2^j, bucket j is d Q^j R^L plus 2^j times a sum like that of radix.h, below R^L. As
  // Q >= 2, a nonzero seed outweighs the rest, so no sum or difference is zero. None reaches the
  // order if z Q^(h-1) + m <= n / R^L.
  uint32_t reach[SEED_WORDS], room[SEED_WORDS];
  seed_power(reach, seed_columns, l->seed_radix, depth - 1, cover_largest_carry(l));
  words_resize(room, SEED_WORDS, quotient, words);
  l->distinct_steps = words_less(room, reach, SEED_WORDS) ? 0 : l->digits;

  l->parts[0] = rows_of_multiples(l, l->digits, columns, false);
  l->parts[1] = rows_of_multiples(l, depth, seed_columns, false);
  l->steps = l->digits + depth;
  l->loads = l->buckets = depth;
  l->aux_words = split_table_words(&l->splits) + words;
  return LAYOUT_OK;
}

// r = r * factor + addend modulo the order, which may be smaller than either.
COLD void order_scale(const ring *order, uint32_t *r, uint32_t factor, uint32_t addend) {
  uint32_t wide[RING_MAX_WORDS + 1], words = order->words;
  words_resize(wide, words + 1, r, words);
  words_scale(wide, factor, addend, words + 1);
  ring_reduce(order, r, wide, words + 1);
}

COLD void cover_offset(const layout *l, const ring *order, uint32_t *offset) {
  uint32_t term[RING_MAX_WORDS], largest_carry = cover_largest_carry(l);
  for (uint32_t j = 0; j < cover_depth(l); j++)
    order_scale(order, offset, l->seed_radix, cover_seed_centre(l));
  ring_reduce(order, term, &largest_carry, 1);
  ring_subtract(order, offset, offset, term);
  // R^L, by squaring: the order may have thousands of bits.
  words_set(term, 1, order->words);
  for (uint32_t bit = bit_length_vartime(l->digits); bit--;) {
    ring_multiply(order, term, term, term);
    if (l->digits >> bit & 1) order_scale(order, term, l->radix, 0);
  }
  ring_multiply(order, offset, offset, term);
}

// Walks each orbit of 2. Every h-th member starts a column, and is its multiple.
COLD void split_cover_prepare(const layout *l, const ring *order, uint32_t *aux) {
  uint32_t radix = l->radix, column = 0;
  for (uint32_t start = 1; start < split_residues(&l->splits); start++) {
    for (uint32_t multiple = start; !aux[multiple];) {
      int64_t product = multiple;
      column++;
      for (uint32_t bucket = 0;; bucket++, product *= 2) {
        uint32_t residue = (uint32_t)(product % radix);
        bool negative = l->negates && residue > radix / 2;
        multiple = negative ? radix - residue : residue;
        if (bucket == cover_depth(l)) break;
        int32_t carry = (int32_t)((multiple - (negative ? -product : product)) / radix);
        aux[multiple] = split_pack(&l->splits, (split){0 - (mask)negative, bucket, column, carry});
      }
    }
  }
  CHECK(column == l->parts[0].positives);
  cover_offset(l, order, aux + split_table_words(&l->splits));
}

COLD uint32_t split_cover_column_of(const layout *l, const uint32_t *aux, uint32_t multiple,
                                    bool negative) {
  (void)negative;
  split s = split_unpack(&l->splits, aux[multiple]);
  return s.bucket ? 0 : s.column;
}

COLD void split_cover_ratio(const layout *l, const ring *order, uint32_t anchor,
                            anchor_ratio *ratio) {
  if (anchor <= l->digits) {
    ratio_set(ratio, l->radix);
  } else if (l->seed_radix % 2 == 0) {
    ratio_set(ratio, l->seed_radix / 2);
  } else { // (n + Q)/2, as both are odd
    words_shift_right(ratio->factor, order->modulus, 1, order->words);
    order_scale(order, ratio->factor, 1, l->seed_radix / 2 + 1);
    ratio->factor_bits = words_bit_length_vartime(ratio->factor, order->words);
  }
}

static void split_cover_recode(step *steps, const recoding *r) {
  const layout *l = r->layout;
  const ring *order = r->order;
  uint32_t depth = cover_depth(l), words = ring_words(order), reduced[RING_MAX_WORDS];
  if (l->scalar_bits <= order->bits)
    ring_reduce_once(order, reduced, r->scalar, 0);
  else
    ring_reduce(order, reduced, r->scalar, WORDS_FOR_BITS(l->scalar_bits));
  words_set(r->scalar, 0, words + 2);
  ring_add(order, r->scalar, reduced, r->aux + split_table_words(&l->splits));
  TRACE_NUMBER(COVER_OFFSET, r->aux + split_table_words(&l->splits), words, l->seed_radix);
  TRACE_NUMBER(COVER_SCALAR, r->scalar, words, l->digits);
  radix_convert(r, order->bits);

  split s = {.carry = 0};
  for (uint32_t i = 0; i < l->digits; i++) {
    int32_t value = (int32_t)r->digits[i] + s.carry;
    TRACE(ADJUSTED_DIGIT, i, r->digits[i], value);
    split_digit(&s, &l->splits, r->aux, value, r->scanned);
    TRACE(SPLIT_DIGIT, i, value, s.negative & 1, s.bucket, s.column, s.carry);
    step_kind kind = l->distinct_steps ? STEP_ADD_DISTINCT : STEP_ADD;
    steps[depth + i] = make_step(i, kind, s.bucket, s.column, s.negative);
  }

  TRACE_NUMBER(COVER_QUOTIENT, r->scalar, words, s.carry, cover_largest_carry(l));
  uint32_t bits = min32(depth * bit_length_vartime(l->seed_radix), 32 * (words + 1));
  words_scale(r->scalar, 1, (uint32_t)s.carry + cover_largest_carry(l), WORDS_FOR_BITS(bits));
  radix_digits(r->digits, depth, l->seed_radix, r->scalar, bits);
  for (uint32_t j = 0; j < depth; j++) {
    int32_t seed = (int32_t)(r->digits[j] - cover_seed_centre(l));
    TRACE(COVER_SEED, j, r->digits[j], seed);
    steps[j] = make_signed_step(l->digits + j, STEP_LOAD, j, seed);
  }
}

static uint32_t split_cover_weight(uint32_t bucket) { return 1u << bucket; }

static const fixed_method SPLIT_COVER = {.lay_out = split_cover_lay_out,
                                         .prepare = split_cover_prepare,
                                         .ratio = split_cover_ratio,
                                         .column_of = split_cover_column_of,
                                         .recode = split_cover_recode,
                                         .weight = split_cover_weight};
