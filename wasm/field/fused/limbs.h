// What the fused field does to limbs without multiplying: sums, carries and packing.
//
// Nothing here rounds by accident: a double holds any multiple of a unit up to 2^53 units, and the
// longest sum that field.h allows is below 2^50. Nor is any number here or in product.h subnormal,
// which would be slow: each is a multiple of 2^-528, and subnormals lie below 2^-1022.
#pragma once

#include "base/fused.h"
#include "field/field.h"

#define TOP_LIMB (FIELD_LIMBS - 1)

static const double EXCESS[2 * FIELD_VECTORS] = FIELD_EXCESS;

// Columns of a product go on past the top limb in the same way.
INLINE int limb_start(int k) { return DIVIDE_UP(k * FIELD_SPAN, FIELD_LIMBS); }
INLINE int limb_end(int k) { return k < TOP_LIMB ? limb_start(k + 1) : FIELD_BITS; }

INLINE f64x2 both(double x) { return (f64x2){x, x}; }

// Lane i of x and lane j of y, both modulo 2. Given {x[i], y[j]}, the compiler makes scalar code.
INLINE f64x2 lanes(f64x2 x, int i, f64x2 y, int j) {
  if (i & 1)
    return j & 1 ? __builtin_shufflevector(x, y, 1, 3) : __builtin_shufflevector(x, y, 1, 2);
  return j & 1 ? __builtin_shufflevector(x, y, 0, 3) : __builtin_shufflevector(x, y, 0, 2);
}

INLINE uint64_t bits_of(double x) { return ((u64x2)both(x))[0]; }

INLINE double power_of_two(int exponent) {
  return ((f64x2)(u64x2){(uint64_t)(1023 + exponent) << 52})[0];
}

INLINE double place_value(int bit) { return power_of_two(bit - FIELD_SCALE_BITS); }

// Doubles from 2^52 to 2^53 units are one unit apart, and this is the middle of them. So adding it
// to x, for x below 2^51 units in size, rounds x to a whole number of units.
INLINE double rounder(double unit) { return 0x3p51 * unit; }

// Unpacking reads 8 bytes for each limb, and shifts them only if the limb would pass their bit 52.
INLINE int first_byte(int k) { return (int)min32((uint32_t)limb_start(k) / 8, FIELD_BYTES - 8); }

INLINE int first_bit(int k) {
  return limb_end(k) - 8 * first_byte(k) > 52 ? limb_start(k) : 8 * first_byte(k);
}

// Constants are read from memory, as engines take up to four instructions to build one.
static struct {
  f64x2 rounders[2][FIELD_LIMBS], wraps[2][FIELD_LIMBS]; // rows of one element, and of two
  f64x2 offsets[FIELD_VECTORS];
  u64x2 masks[FIELD_VECTORS];
} limb_constants;

COLD void limbs_init(void) {
  for (int k = 0; k < FIELD_LIMBS; k++) {
    const int i = k / 2, lane = k % 2, first = first_bit(k);
    const double rounding = rounder(place_value(limb_end(k)));
    // Limb 1 shares a vector with limb 0, and takes an ordinary carry.
    const double wrap = k == 1 ? 1 : EXCESS[k] * power_of_two(-FIELD_BITS);
    limb_constants.rounders[0][i][lane] = rounding, limb_constants.rounders[1][k] = both(rounding);
    limb_constants.wraps[0][i][lane] = wrap, limb_constants.wraps[1][k] = both(wrap);
    limb_constants.offsets[i][lane] = place_value(first + 52);
    limb_constants.masks[i][lane] =
        ((uint64_t)1 << (limb_end(k) - first)) - ((uint64_t)1 << (limb_start(k) - first));
  }
}

// The least t that fits the limbs, as shape.h defines it. None fits a limb that is no whole number
// of its units.
COLD double fe_terms_vartime(const fe *a) {
  double most = 0;
  for (int k = 0; k < FIELD_LIMBS; k++) {
    const double slack = !k && EXCESS[0] > 0x1p30 ? 1.25 : 1 + 0x1p-8;
    const double size = __builtin_fabs(a->limbs[k / 2][k % 2]);
    const double units = size / place_value(limb_start(k));
    if (!(units < 0x1p53) || units != (double)(int64_t)units) return __builtin_inf();
    const double terms = size / place_value(limb_end(k) - 1) / slack;
    if (terms > most) most = terms;
  }
  return most;
}

#define MOST_TERMS (6 * FIELD_REDUCED_TERMS)

INLINE void fe_add(fe *r, const fe *a, const fe *b) {
  UNROLL
  for (int i = 0; i < FIELD_VECTORS; i++) r->limbs[i] = a->limbs[i] + b->limbs[i];
  CHECK(fe_terms_vartime(r) <= MOST_TERMS);
}

INLINE void fe_subtract(fe *r, const fe *a, const fe *b) {
  UNROLL
  for (int i = 0; i < FIELD_VECTORS; i++) r->limbs[i] = a->limbs[i] - b->limbs[i];
  CHECK(fe_terms_vartime(r) <= MOST_TERMS);
}

INLINE void fe_add_centred(fe *r, const fe *a, const fe *b) { fe_add(r, a, b); }

INLINE void fe_negate_if(fe *r, mask negate) {
  const u32x4 signs = (u32x4)((u64x2)splat32(negate) << 63);
  UNROLL
  for (int i = 0; i < FIELD_VECTORS; i++) r->vector[i] ^= signs;
}

// A row lists the limbs of `count` elements, one or two, in order and interleaved. So a vector
// holds the same limb of two elements, or two neighbouring limbs of one.
//
// All limbs carry at once, which leaves one term. They must be below 2^53 units, and the top one
// below 2^(FIELD_BITS + 8), as those of a product are. A limb keeps at most 2^(w-1) units, and
// gains at most 2^11 from below, as w is at least 42 there. The overflow returns as up to 2^8 times
// the excess, a product of at most 41 bits. That is a quarter of limb 0's bound for secp256k1, and
// elsewhere below 2^-9 of any limb's, as P-384 overflows by less than 2^5.
INLINE void carry_row(f64x2 *r, const f64x2 *row, int count) {
  const int vectors = DIVIDE_UP(FIELD_LIMBS * count, 2);
  const f64x2 *rounders = limb_constants.rounders[count - 1],
              *wraps = limb_constants.wraps[count - 1];
  f64x2 carries[FIELD_LIMBS];
  UNROLL
  for (int v = 0; v < vectors; v++) carries[v] = row[v] + rounders[v] - rounders[v];
  const f64x2 top = carries[vectors - 1],
              overflow = count == 2 ? top : lanes(top, TOP_LIMB, top, TOP_LIMB);
  UNROLL
  for (int v = 0; v < vectors; v++) {
    const int k = 2 * v / count;
    const f64x2 below = v ? carries[v - 1] : overflow, own = k < TOP_LIMB ? carries[v] : both(0);
    const f64x2 incoming = count == 2 ? below : lanes(below, 1, own, 0);
    r[v] = row[v] - carries[v];
    if (v) r[v] += incoming;
    if (EXCESS[k] == 0 && EXCESS[k + 2 - count] == 0) continue;
    // A multiply-add needs require_fusing, which only the products call. A row of two elements
    // always comes from a product.
    const f64x2 wrapped = v ? overflow : incoming;
    r[v] = count == 2 ? multiply_add(wrapped, wraps[v], r[v]) : wrapped * wraps[v] + r[v];
  }
}

INLINE void fe_carry(fe *r, const fe *a) {
  carry_row(r->limbs, a->limbs, 1);
  CHECK(fe_terms_vartime(r) <= 1);
}

INLINE uint64_t bits_around_limb(const uint32_t *words, int k) {
  typedef uint64_t unaligned __attribute__((aligned(1), may_alias));
  if (k > TOP_LIMB) return 0;
  return *(const unaligned *)((const uint8_t *)words + first_byte(k)) >>
         (first_bit(k) - 8 * first_byte(k));
}

// A limb's bits become the fraction of a power of two, which is then taken away. They are below
// 2^w, which makes two terms.
INLINE void fe_unpack(fe *r, const uint32_t *words) {
  fe t;
  UNROLL
  for (int i = 0; i < FIELD_VECTORS; i++) {
    const u64x2 bits = {bits_around_limb(words, 2 * i), bits_around_limb(words, 2 * i + 1)};
    const f64x2 offsets = limb_constants.offsets[i];
    t.limbs[i] = (f64x2)((bits & limb_constants.masks[i]) | (u64x2)offsets) - offsets;
  }
  fe_carry_terms(r, &t, 2);
}

// One term is less than p in size. So its words are written in two's complement, and p is added if
// they are negative.
KERNEL void fe_pack(uint32_t *words, const fe *a) {
  fe t;
  fe_carry(&t, a);
  int64_t sum = 0;
  uint64_t packed[DIVIDE_UP(FIELD_WORDS, 2) + 1] = {0};
  UNROLL
  for (int k = 0; k < FIELD_LIMBS; k++) {
    const int start = limb_start(k), width = limb_end(k) - start;
    const double offset = rounder(place_value(start));
    sum += (int64_t)(bits_of(t.limbs[k / 2][k % 2] + offset) - bits_of(offset));
    const uint64_t limb = (uint64_t)sum & (((uint64_t)1 << width) - 1);
    packed[start / 64] |= limb << start % 64;
    packed[start / 64 + 1] |= limb >> 1 >> (63 - start % 64);
    sum >>= width;
  }
  packed[FIELD_BITS / 64] |= (uint64_t)sum << FIELD_BITS % 64;
  UNROLL
  for (int i = 0; i < FIELD_WORDS; i++) words[i] = (uint32_t)(packed[i / 2] >> i % 2 * 32);
  words_add_masked(words, words, field.modulus, barrier((mask)sum), FIELD_WORDS);
}

// One term is less than p in size, and its lowest nonzero limb is too small for the higher ones to
// cancel. So zero has only zero limbs, of either sign.
KERNEL mask fe_is_zero(const fe *a) {
  fe t;
  fe_carry(&t, a);
  u64x2 any = {0};
  UNROLL
  for (int i = 0; i < FIELD_VECTORS; i++) any |= (u64x2)t.limbs[i];
  return mask_from_bit((any[0] | any[1]) << 1 == 0);
}

// Zero is jp with |j| <= MOST_TERMS, whose low bits are those of -j EXCESS[0]. Those of limb 0
// nearly always rule that out.
INLINE bool fe_is_zero_vartime(const fe *a) {
  const double limb = a->limbs[0][0], rounding = rounder(place_value(limb_end(0)));
  const double low_bits = limb - (limb + rounding - rounding);
  return __builtin_fabs(low_bits) <= MOST_TERMS * __builtin_fabs(EXCESS[0]) * place_value(0) &&
         fe_is_zero(a);
}
