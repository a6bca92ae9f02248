// Constant-time modular inversion: Bernstein and Yang, "Fast constant-time gcd computation and
// modular inversion", with delta starting at 1/2 and Wuille's bound on the number of divsteps.
//
// Invariants: d a = f and e a = g modulo m; |f|, |g| <= m; d and e lie in (-2m, m).
// Numbers have 30-bit limbs, of which only the top one is signed. A vector holds one limb of each
// of the four, so that they change together.
#pragma once

#include "base/vector.h"
#include "field/ring.h"

#define GCD_BITS 30
#define GCD_MASK ((1 << GCD_BITS) - 1)
#define GCD_LIMBS(words) DIVIDE_UP(32 * (words) + 2, GCD_BITS)
enum { LANE_F, LANE_G, LANE_D, LANE_E };

typedef struct {
  i32x4 limbs[GCD_LIMBS(RING_MAX_WORDS)];
  uint32_t modulus[GCD_LIMBS(RING_MAX_WORDS)];
} gcd_numbers;

// 2^30 (f', g') = (u f + v g, q f + r g), with |u| + |v| and |q| + |r| at most 2^30.
typedef struct {
  int64_t u, v, q, r;
} transition;

INLINE int64_t mask64_negative(int64_t x) { return (int64_t)barrier64((uint64_t)(x >> 63)); }

// 15 divsteps in progress. Each word holds the low 15 bits of f or g (at most 2^15 in size), under
// the two matrix entries of its row at bits 17 and 35. The entries start scaled by 2^15, so halving
// the whole word is exact.
typedef struct {
  int64_t f, g;
  int64_t level;   // -(delta + 1/2)
  uint64_t parity; // the low bit of g, at the top
} divsteps;

INLINE void divsteps_start(divsteps *s, uint32_t f_low, uint32_t g_low) {
  s->f = (f_low & 0x7fff) + ((int64_t)1 << (17 + 15));
  s->g = (g_low & 0x7fff) + ((int64_t)1 << (35 + 15));
  s->parity = (uint64_t)s->g << 63;
}

INLINE void divstep(divsteps *s) {
  int64_t positive = mask64_negative(s->level);
  int64_t odd = mask64_negative((int64_t)barrier64(s->parity));
  int64_t swap = positive & odd; // then g - f is (g + 1) + ~f
  int64_t sum = (int64_t)barrier64((uint64_t)(s->g - swap)) + ((s->f ^ positive) & odd);
  s->f ^= (s->f ^ s->g) & swap;
  s->level = (s->level ^ swap) - 1;
  s->g = sum >> 1;
  s->parity = (uint64_t)sum << 62; // so that the next step need not wait for g
}

// The fields are signed, so each is rounded off in turn.
INLINE transition divsteps_finish(const divsteps *s) {
  int64_t f = (s->f + (1 << 16)) >> 17, g = (s->g + (1 << 16)) >> 17;
  int64_t v = (f + (1 << 17)) >> 18, r = (g + (1 << 17)) >> 18;
  return (transition){f - v * (1 << 18), v, g - r * (1 << 18), r};
}

// Swaps f with g, and d with e.
INLINE u32x4 gcd_partners(u32x4 x) { return hidden(__builtin_shufflevector(x, x, 1, 0, 3, 2)); }

// In the lanes of d and e, the multiples of m that make `own` times each, plus `other` times its
// partner, divisible by 2^30. They first lift a negative d or e by m and then only subtract, which
// keeps the quotients in (-2m, m). The multipliers lie in (-2^31, 2^30], so they fit a lane.
INLINE u32x4 gcd_multiples(const ring *m, u32x4 own, u32x4 other, const gcd_numbers *x) {
  u32x4 low = (u32x4)x->limbs[0], negative = (u32x4)(x->limbs[GCD_LIMBS(ring_words(m)) - 1] >> 31);
  u32x4 lift = (own & hidden(negative)) + (other & gcd_partners(negative));
  u32x4 sum = own * low + other * gcd_partners(low);
  return lift - ((lift - m->minus_inverse * sum) & GCD_MASK);
}

// A sum is below 2^62 in size, so it can hold SUM_BIAS, which changes the low 32 bits of neither it
// nor its carry. Constants are read from memory, as engines would build them for every limb.
static const volatile u64x2 GCD_BIASES = {REST_OF_BIAS(GCD_BITS), REST_OF_BIAS(GCD_BITS)};
static const volatile u32x4 GCD_MASKS = {GCD_MASK, GCD_MASK, GCD_MASK, GCD_MASK};

// (f, g) = t (f, g) / 2^30 and (d, e) = (t (d, e) + multiples of m) / 2^30, exactly, in progress.
typedef struct {
  u32x4 own, other, multiples, masks;
  u64x2 fg, de, biases;
} gcd_update;

INLINE gcd_update update_start(const ring *m, const transition *t, const gcd_numbers *x) {
  const uint32_t u = (uint32_t)t->u, v = (uint32_t)t->v, q = (uint32_t)t->q, r = (uint32_t)t->r;
  const u32x4 own = {u, r, u, r}, other = {v, q, v, q};
  const u64x2 none = {CARRY_BIAS(GCD_BITS), CARRY_BIAS(GCD_BITS)};
  return (gcd_update){own,  other,     gcd_multiples(m, own, other, x), GCD_MASKS, none,
                      none, GCD_BIASES};
}

// Reads limb i, and writes the one below.
INLINE void update_limb(gcd_update *s, gcd_numbers *x, uint32_t i) {
  // Without hidden(), the compiler widens these before the loop, into slow 64-bit products.
  s->own = hidden(s->own), s->other = hidden(s->other), s->multiples = hidden(s->multiples);
  u32x4 limb = (u32x4)x->limbs[i], partner = gcd_partners(limb);
  i64x2 low = multiply_low_lanes(limb, s->own) + multiply_low_lanes(partner, s->other);
  i64x2 high = multiply_high_lanes(limb, s->own) + multiply_high_lanes(partner, s->other);
  high += multiply_high_lanes(hidden(splat32(x->modulus[i])), s->multiples);
  s->fg += s->biases + (u64x2)low, s->de += s->biases + (u64x2)high;
  CHECK(i || !((s->fg[0] | s->fg[1] | s->de[0] | s->de[1]) & GCD_MASK));
  if (i) x->limbs[i - 1] = (i32x4)(low_words(s->fg, s->de) & s->masks);
  s->fg >>= GCD_BITS, s->de >>= GCD_BITS;
}

INLINE uint64_t gcd_low_bits(const gcd_numbers *x, int lane) {
  return (uint64_t)x->limbs[0][lane] + ((uint64_t)x->limbs[1][lane] << GCD_BITS);
}

// Applies t to the numbers, and replaces it by the transition of their next 30 divsteps. Each
// divstep waits for the one before, so the update's vectors fill the gaps between them.
KERNEL void gcd_round(const ring *m, transition *t, int64_t *level, gcd_numbers *x) {
  const uint32_t limbs = GCD_LIMBS(ring_words(m)), at_a_time = DIVIDE_UP(limbs, 10);
  uint64_t f = gcd_low_bits(x, LANE_F), g = gcd_low_bits(x, LANE_G);
  gcd_update update = update_start(m, t, x);
  divsteps steps = {.level = *level};
  transition halves[2], last = *t;
  uint32_t done = 0;
  UNROLL
  for (int half = 0; half < 2; half++) {
    const int shift = half ? 15 : GCD_BITS;
    const uint64_t next_f = ((uint64_t)last.u * f + (uint64_t)last.v * g) >> shift;
    g = ((uint64_t)last.q * f + (uint64_t)last.r * g) >> shift, f = next_f;
    divsteps_start(&steps, (uint32_t)f, (uint32_t)g);
    NO_UNROLL
    for (int turn = 0; turn < 5; turn++) {
      divstep(&steps), divstep(&steps), divstep(&steps);
      NO_UNROLL
      for (uint32_t i = 0; i < at_a_time && done < limbs; i++) update_limb(&update, x, done++);
    }
    last = halves[half] = divsteps_finish(&steps);
  }
  x->limbs[limbs - 1] = (i32x4)low_words(update.fg, update.de);
  const transition a = halves[0], b = halves[1];
  *t = (transition){b.u * a.u + b.v * a.q, b.u * a.v + b.v * a.r, b.q * a.u + b.r * a.q,
                    b.q * a.v + b.r * a.r};
  *level = steps.level;
}

// Negates all four under one mask, adds m to d under another, and carries. Sums fit in 31 bits
// and a sign.
KERNEL void gcd_adjust(gcd_numbers *x, mask negate, mask add, uint32_t limbs) {
  const i32x4 sign = (i32x4)splat32(negate);
  i32x4 sum = {0};
  NO_UNROLL
  for (uint32_t i = 0; i < limbs; i++) {
    sum += ((x->limbs[i] ^ sign) - sign) + (i32x4)(u32x4){0, 0, x->modulus[i] & add, 0};
    x->limbs[i] = i + 1 < limbs ? sum & GCD_MASK : sum;
    sum >>= GCD_BITS;
  }
}

// r = 1/a for a reduced a. Returns whether a is invertible; r is 0 if a is 0.
KERNEL mask ring_invert(const ring *m, uint32_t *r, const uint32_t *a) {
  const uint32_t words = ring_words(m), limbs = GCD_LIMBS(words);
  gcd_numbers x;
  const i32x4 *top = &x.limbs[limbs - 1];
  for (uint32_t i = 0; i < limbs; i++) {
    x.modulus[i] = words_bits(m->modulus, words, GCD_BITS * i, GCD_BITS);
    x.limbs[i] = (i32x4)(u32x4){x.modulus[i], words_bits(a, words, GCD_BITS * i, GCD_BITS), 0, !i};
  }
  int64_t level = -1;
  transition t = {1 << GCD_BITS, 0, 0, 1 << GCD_BITS};
  const uint32_t needed = (45907 * m->bits + 26313) / 19929 + 1;
  NO_UNROLL // the first round applies nothing
  for (uint32_t applied = 0; applied < needed + GCD_BITS; applied += GCD_BITS)
    gcd_round(m, &t, &level, &x);
  for (uint32_t i = 0; i < limbs; i++) CHECK(!x.limbs[i][LANE_G]);

  // f is now +-gcd. Bring d into (-m, m), give both the sign that makes f positive, and reduce d.
  gcd_adjust(&x, 0, mask_negative((*top)[LANE_D]), limbs);
  gcd_adjust(&x, mask_negative((*top)[LANE_F]), 0, limbs);
  gcd_adjust(&x, 0, mask_negative((*top)[LANE_D]), limbs);
  for (uint32_t i = 0; i < words; i++) {
    const i32x4 *low = &x.limbs[32 * i / GCD_BITS];
    uint32_t shift = 32 * i % GCD_BITS; // even, so at most 28
    r[i] = (uint32_t)low[0][LANE_D] >> shift | (uint32_t)low[1][LANE_D] << (GCD_BITS - shift);
  }
  uint32_t excess = (uint32_t)x.limbs[0][LANE_F] ^ 1;
  for (uint32_t i = 1; i < limbs; i++) excess |= (uint32_t)x.limbs[i][LANE_F];
  return mask_zero(excess);
}
