// The contract of a curve's field: all that the groups may call. A module supplies it by including
// field/back_end.h.
//
// The curve's header defines
//   PRIME_...            the name of p, under which each back end lists its limbs
//   FIELD_PRIME          p, high word first
//   FIELD_BITS           its length
//   STORED_SCALE_BITS    a table file holds x as x 2^STORED_SCALE_BITS, whatever the back end
// A back end's shape header defines
//   fe                   an element. Only the back end looks inside, and all zero bytes mean 0.
//   FIELD_SCALE_BITS     an element x is held as x 2^FIELD_SCALE_BITS
//   FIELD_REDUCED_TERMS  how many products can be summed and still pass for reduced
//
// Sums are not reduced, so callers count how far an element has grown:
//   reduced    as a product or fe_carry leaves it
//   terms      how many reduced elements are added or subtracted in it, which may reach 6
//   magnitude  1 for a reduced element, and for the difference of two. Otherwise magnitudes add,
//              and may reach 3.
//   narrow     of magnitude 1, or the sum of two reduced elements, or its negative
// The shape header says what these mean for limbs. A checked build traps on a broken bound; any
// other gives a wrong result.
//
// Results are reduced unless stated, and may overlap operands. Only a _vartime function takes a
// time that depends on its operands.
#pragma once

#include "field/ring.h"

#ifdef SPLITBASE_FUSED
#include "field/fused/shape.h"
#else
#include "field/sparse/shape.h"
#endif

#define FIELD_WORDS WORDS_FOR_BITS(FIELD_BITS)
#define FIELD_BYTES DIVIDE_UP(FIELD_BITS, 8)

// Gives a formula its own copies of the products that it calls, if the back end allows that. Their
// results then stay in registers, for some kilobytes each.
#define HOT_FORMULA __attribute__((flatten))

static const fe FE_ZERO;
// field_init sets these, and must come before any other call.
static fe FE_ONE;
static ring field; // p, for arithmetic on words
static void field_init(void);

// ---- Choosing. These keep any magnitude.

static void fe_copy(fe *r, const fe *a);
// r = a where the mask is set.
static void fe_select(fe *r, const fe *a, mask m);
static void fe_swap_if(fe *a, fe *b, mask swap);
// r = a if b_is_absent, else b if a_is_absent, else `sum`.
static void fe_merge(fe *r, const fe *sum, const fe *a, const fe *b, mask a_is_absent,
                     mask b_is_absent);

// ---- Sums

// These two do not reduce. The operands' magnitudes add up to at most 3.
static void fe_add(fe *r, const fe *a, const fe *b);
static void fe_subtract(fe *r, const fe *a, const fe *b);
// The sum of two reduced elements, with magnitude 1 as if it were a difference.
static void fe_add_centred(fe *r, const fe *a, const fe *b);
// Takes magnitude 3.
static void fe_carry(fe *r, const fe *a);
// The same for a sum of that many products. It is free where the limbs have room for them.
INLINE void fe_carry_terms(fe *r, const fe *a, uint32_t products) {
  products <= FIELD_REDUCED_TERMS ? fe_copy(r, a) : fe_carry(r, a);
}
// Takes a reduced element.
static void fe_negate_if(fe *r, mask negate);

// ---- Products. The factors' magnitudes multiply to at most 3, and their terms to at most 4. So a
// square takes magnitude 1 and two terms.

static void fe_multiply(fe *r, const fe *a, const fe *b);
static void fe_square(fe *r, const fe *a);
// r = a b and s = c d, in much less than twice the time of one. Every factor must be narrow. All
// are read before either result is written.
static void fe_multiply_two(fe *r, const fe *a, const fe *b, fe *s, const fe *c, const fe *d);
static void fe_square_two(fe *r, const fe *a, fe *s, const fe *c);
// For a factor below 2^20, an element that could be squared, and only p = 2^255 - 19.
static void fe_multiply_small(fe *r, const fe *a, uint32_t factor);
// Squares one element or two, in place, at least once.
static void fe_square_each(fe *r, uint32_t count, uint32_t times);

// Takes magnitude 3. The inverse of 0 is 0.
static void fe_invert(fe *r, const fe *a);
// Inverts `count` elements of magnitude 1, `stride` bytes apart, with one inversion. If any is 0,
// all become 0. `products` is scratch for `count` elements, and count is at least 1.
static void fe_invert_all(fe *first, size_t stride, uint32_t count, fe *products);
// r[i] = a[i]^floor(p / 2^shift), the core of a square root, for one element of magnitude 1 or for
// two, which take little longer.
static void fe_powers_of_shifted_prime(fe *r, const fe *a, uint32_t count, uint32_t shift);

// ---- Tests

// Takes magnitude 3.
static mask fe_is_zero(const fe *a);
// Takes magnitude 1.
static bool fe_is_zero_vartime(const fe *a);
// The magnitudes add up to at most 3.
static mask fe_equal(const fe *a, const fe *b);
// The low bit of the least residue. Takes magnitude 3.
static uint32_t fe_parity(const fe *a);

// ---- Conversions. Words are FIELD_WORDS long and below 2^FIELD_BITS; elements that are read may
// have magnitude 3, and give their least residue.

static void fe_from_words(fe *r, const uint32_t *words);
static void fe_to_words(uint32_t *words, const fe *a);
// The same, but the words keep the element's scale, which spares a product. Entries hold these.
static void fe_unpack(fe *r, const uint32_t *words);
static void fe_pack(uint32_t *words, const fe *a);
// Between packed words and those of a table file, in place. Both are below p.
static void packed_to_stored(uint32_t *words);
static void packed_from_stored(uint32_t *words);
// Reads FIELD_BYTES big-endian bytes. Returns whether they are below p; if not, r is 0.
static mask fe_decode(fe *r, const uint8_t *in);
// Makes a nonzero element from any FIELD_WORDS random words.
static void fe_from_random(fe *r, const uint32_t *random);
// Reads a constant of the curve's header.
static void fe_from_constant(fe *r, const uint32_t high_first[FIELD_WORDS]);
