// The contract of a group, written additively: all that methods, schemes and exports may call. A
// module supplies it by including a back end: weierstrass.h, edwards.h or modp.h.
//
// An element is a working value. An entry is the packed, canonical form that tables store.
// Results may overlap operands. Only a _vartime function takes a time that depends on its operands.
//
// The configuration names a GROUP_SHAPE: a header with the type `element`, the bytes in an entry
// over 16 as ENTRY_VECTORS (0 if that is chosen at run time), and each GROUP_ capability below as
// 0 or 1. A curve's header adds its constants, high word first: CURVE_ORDER, CURVE_GX, CURVE_GY,
// and CURVE_A and CURVE_B, or CURVE_D and ROOT_OF_MINUS_ONE.
#pragma once

#include "field/ring.h"

#include GROUP_SHAPE

#define MAX_ENTRY_BYTES (ENTRY_VECTORS ? 16 * ENTRY_VECTORS : 4 * RING_MAX_WORDS)

// ---- Every group

// Whether negation is free. If not, tables store negative multiples too, and the `negate`
// arguments below are never set.
static bool group_negates(void);
// A multiple of 16, and of 64 where ENTRY_VECTORS is 0.
static uint32_t entry_bytes(void);
static const uint8_t *identity_entry(void);

static void element_set_identity(element *r);
static void element_copy(element *r, const element *a);
// r = a where the mask is set.
static void element_select(element *r, const element *a, mask m);
static void element_negate_if(element *r, mask negate);
// These two are right for all operands.
static void element_double(element *r, const element *a);
static void element_add(element *r, const element *a, const element *b);
static void element_from_entry(element *r, const uint8_t *entry, mask negate);
// `distinct` is public. It promises that, in a group of prime order, the operands are neither
// equal nor opposite unless both are the identity. If they are, the result is no point at all.
static void element_add_entry(element *r, const uint8_t *entry, mask negate, bool distinct);
// One inversion serves all, and count is at least 1. The elements are then good for nothing else.
static void entries_from_elements(uint8_t *entries, element *elements, uint32_t count);

// Works even where negation is not free, provided that the element is invertible.
static void element_negate_vartime(element *r);
static void element_double_vartime(element *r, const element *a);
static void element_add_vartime(element *r, const element *a, const element *b);
static void element_add_entry_vartime(element *r, const uint8_t *entry, bool negate);

#if GROUP_HAS_CODEC // ---- An order and encodings, which only the lab lacks

// Comes before any other call.
static void group_init(void);
// The generator's order, which is odd. NULL if a group modulo p was given none.
static const ring *group_order(void);
// Of no use if a group modulo p was given no generator.
static void group_generator(element *r);

// Outside the module an element is x then y, or a residue, big-endian. A Weierstrass curve's
// identity is (0, 0).
static uint32_t element_bytes(void);
// Returns whether the bytes are in range and on the curve; if not, r is of no use. The subgroup is
// not checked.
static mask element_decode(element *r, const uint8_t *in);
static void entry_encode(uint8_t *out, const uint8_t *entry);

// A table file holds the same numbers little-endian, times 2^stored_scale_bits.
static uint32_t stored_bytes(void);
static uint32_t stored_scale_bits(void);
static void entry_store(uint8_t *out, const uint8_t *entry);
// Returns false for a number that is not below p. It does not check the curve's equation.
static bool entry_load_vartime(uint8_t *entry, const uint8_t *in);

INLINE void element_encode(uint8_t *out, element *a) {
  _Alignas(16) uint8_t entry[MAX_ENTRY_BYTES];
  entries_from_elements(entry, a, 1);
  entry_encode(out, entry);
}
#endif

#define GROUP_IS_CURVE (GROUP_IS_WEIERSTRASS || GROUP_IS_EDWARDS)

#if GROUP_IS_CURVE // ---- Named curves

static mask element_is_identity(const element *a);
static mask element_equal(const element *a, const element *b);
// The coordinates as plain numbers below p, FIELD_WORDS long.
static void entry_to_words(uint32_t *x, uint32_t *y, const uint8_t *entry);
// Whether x and y are the identity or satisfy the curve's equation. Unlike all else, it takes an
// element that entries_from_elements has finished with.
static mask affine_is_on_curve(const element *a);
// The same point in other projective coordinates, which FIELD_WORDS random words choose.
static void element_rescale(element *r, const uint32_t *random);

// A prepared element is quicker to add, and good for nothing but the function after this one.
// Each of `bases` runs of `each` elements starts with a base, and becomes 1, 3, 5, ... times that,
// prepared. A base is the identity, or in a group of prime order its order exceeds 2 each.
static void odd_multiples_vartime(element *multiples, uint32_t each, uint32_t bases);
static void element_add_prepared_vartime(element *r, const element *prepared, bool negate);
#endif

#if GROUP_IS_CURVE // ---- Hashing (RFC 9380), in a module that includes its back end's map.h

// A Weierstrass curve gives the map's Z as MAP_Z. If its a is 0, it also gives MAP_A, MAP_B and
// ISOGENY_KERNEL_X. An Edwards curve gives MONTGOMERY_A. map_init follows group_init.
static void map_init(void);
// map_to_curve, for one reduced element or for two, which take little longer.
static void elements_from_field(element *r, const fe *u, uint32_t count);
static void element_clear_cofactor(element *r);
#endif

#if GROUP_HAS_CODEC && !GROUP_IS_CURVE // ---- The integers modulo p

// Whether p is so short that the next function is faster than any method.
static bool group_has_short_multiples(void);
// entry = k base, for k below 2^bits. The base is then good for nothing else.
static void entry_of_short_multiple(uint8_t *entry, element *base, const uint32_t *k,
                                    uint32_t bits);
#endif

#if GROUP_IS_WEIERSTRASS // ---- y^2 = x^3 + ax + b, of prime order n < p < 2n

// Finds one point or two, from x and the parity of y. `found` is false where x is not below p, or
// has no point. Two take little longer than one.
typedef struct {
  element *point;
  uint32_t x[FIELD_WORDS];
  bool odd, found;
} lifting;
static void elements_lift_vartime(lifting *each, uint32_t count);
// SEC 1, section 2.3.4, compressed or not. Returns false for all else, and for the identity.
static bool element_from_sec1_vartime(element *r, const uint8_t *in, uint32_t length);
// An affine element has z = 1, or is the identity. Decoded, lifted and prepared ones are affine.
static void element_make_affine_vartime(element *r);
// element_encode and entry_to_words for an affine element but the identity, with no inversion.
static void affine_to_words(uint32_t *x, uint32_t *y, const element *a);
static void affine_encode(uint8_t *out, const element *a);
// Whether a is not the identity and has this x, which is below p. It needs no inversion.
static bool element_has_x_vartime(const element *a, const uint32_t *x);

// Writes 1 to `count` times multiples[0] as entries over a shared denominator. The count is at
// least 2, and below n. The rest of `multiples` is scratch. A rescaled point gives rescaled
// entries.
static void entries_of_multiples(uint8_t *entries, denominator *shared, element *multiples,
                                 uint32_t count, bool is_rescaled);
// A multiple, or a sum of them, may be doubled, take the endomorphism, and have multiples added.
// It is good for nothing else until it is finished.
static void multiple_from_entry(element *r, const uint8_t *entry, mask negate,
                                const denominator *shared);
static void element_add_multiple(element *r, const element *multiple, const denominator *shared,
                                 bool distinct);
static void element_finish_multiples(element *r, const denominator *shared);
#endif

#if GROUP_IS_EDWARDS // ---- -x^2 + y^2 = 1 + d x^2 y^2, of order 8n

// RFC 8032, sections 5.1.2 and 5.1.3. ZIP-215 also accepts y >= p, and a sign bit on x = 0.
static void entry_compress(uint8_t *out, const uint8_t *entry);
// Reads one point or two, which take little longer.
typedef struct {
  element *point;
  const uint8_t *bytes;
  bool found;
} decompression;
static void elements_decompress_vartime(decompression *each, uint32_t count, bool zip215);
// Whether 8 a is the identity.
static bool element_has_small_order_vartime(const element *a);
#endif

#if GROUP_HAS_ENDOMORPHISM // ---- (x, y) -> (CURVE_BETA x, y), which multiplies by a known lambda

// It keeps an element affine or prepared.
static void element_apply_endomorphism(element *r);
#endif

#if GROUP_HAS_PARTIAL_DOUBLING // ---- A cheaper doubling, whose result is good only for doubling

static void element_double_partly(element *r);
#endif

#if GROUP_HAS_CHAINS // ---- A run of additions to one sum, the operands being distinct as above

// A `chain` pays from more than GROUP_CHAIN_MINIMUM additions.
static void chain_start(chain *sum, const element *first);
static void chain_add_entry(chain *sum, const uint8_t *entry, mask negate);
static void chain_finish(element *r, const chain *sum);
#endif

#if GROUP_HAS_BATCHES // ---- Independent additions that share an inversion

// They pay from GROUP_BATCH_MINIMUM on. Each sum comes from element_from_entry or from batch_add,
// and is distinct from its entry. One pair that is not spoils the whole batch.
static void batch_prepare(batch_addition *pending, element *sum, const uint8_t *entry, mask negate);
static void batch_add(batch_addition *pending, uint32_t count, batch_scratch *one_for_each);

// The same for any affine operands, the sum staying affine. An addend may be its own sum, and is
// read at once. Returns false if the sum needed no inversion, and is done.
static bool batch_prepare_vartime(batch_addition *pending, element *sum, const element *addend,
                                  bool negate);
static void batch_add_vartime(batch_addition *pending, uint32_t count, batch_scratch *one_for_each);
#endif
