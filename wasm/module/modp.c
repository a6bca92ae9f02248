// Powers modulo any odd number, and DSA.
#include "curve/modp.h"

#include "field/jacobi.h"
#include "group/modp.h"
#include "group/modp/primes.h"
#include "method/fixed/check_modp.h"
#include "module/dsa_exports.h"

void COLD_EXPORT(_initialize)(void) { group_init(); }

void *EXPORT(context)(void) { return &modp; }
uint32_t EXPORT(context_bytes)(void) { return sizeof modp; }

// Makes a group current. The reciprocal is floor(2^(2 bits + 64) / p). The order is odd and at
// least 3, or has length 0.
status EXPORT(context_init)(const uint8_t *p, uint32_t p_length, const uint8_t *reciprocal,
                            uint32_t reciprocal_length, const uint8_t *order,
                            uint32_t order_length) {
  enum { COUNT = RING_MAX_WORDS + 3 };
  uint32_t words[COUNT];
  REQUIRE(p_length && max32(p_length, order_length) <= 4 * RING_MAX_WORDS &&
          reciprocal_length <= 4 * COUNT);
  bytes_zero(&modp, sizeof modp);
  words_from_bytes(words, COUNT, p, p_length);
  ring_set_modulus(&modp.modulus, words, COUNT);
  if (group_has_short_multiples()) ring_init(&modp.modulus, words, COUNT);
  modp.entry_bytes = ROUND_UP(4 * modp.modulus.words, 64);
  words_from_bytes(words, COUNT, reciprocal, reciprocal_length);
  wide_init(&modp.wide, modp.modulus.modulus, modp.modulus.bits, words, COUNT);
  words_from_bytes(words, COUNT, order, order_length);
  if (order_length) ring_init(&modp.order, words, COUNT);
  return OK;
}

// Gives the current group its generator.
void EXPORT(context_set_generator)(const uint8_t *g) {
  ring_decode(&modp.modulus, modp.generator, g);
}

status EXPORT(invert)(uint8_t *out, const uint8_t *in) {
  element a;
  TRY(decode_argument(&a, in));
  // Whether there is an inverse is public: the call fails if not.
  if (!declassified(element_invert(&a))) return REJECTED;
  element_encode(out, &a);
  return OK;
}

// Accepts a number whose Jacobi symbol is 1: modulo a prime, a square other than 0.
status EXPORT(check_square_vartime)(const uint8_t *in) {
  uint32_t words[RING_MAX_WORDS];
  ring_decode(&modp.modulus, words, in);
  if (!ring_contains(&modp.modulus, words)) return REJECTED;
  return ring_jacobi_vartime(&modp.modulus, words) == 1 ? OK : REJECTED;
}

// Accepts a p, of more than 96 bits, that has no prime factor below 2^16.
status EXPORT(check_no_small_factor_vartime)(void) {
  REQUIRE(modp.modulus.words >= 4);
  uint8_t *sieve = heap_borrow(SIEVE_BYTES);
  if (!sieve) return OUT_OF_MEMORY;
  return giving_memory_back(has_small_factor_vartime(sieve) ? REJECTED : OK);
}

// Writes two elements, as lucas_terms_vartime gives them. The index is as wide as p.
void EXPORT(lucas_vartime)(uint8_t *out, uint32_t first, const uint8_t *index) {
  uint32_t k[RING_MAX_WORDS];
  element terms[2];
  ring_decode(&modp.modulus, k, index);
  lucas_terms_vartime(terms, first, k);
  for (uint32_t i = 0; i < 2; i++) element_encode(out + i * element_bytes(), &terms[i]);
}

// build_run for a builder that checks, by the equations of links.h, which says what p must be.
// `weights` is LINK_RANDOM_BYTES random bytes. build_run, with no operations, gives the verdict.
status EXPORT(build_check_vartime)(builder *b, uint32_t operations, const uint16_t *weights,
                                   uint32_t is_one_equation) {
  stretch *s = heap_borrow(sizeof(stretch));
  if (!s) return OUT_OF_MEMORY;
  link_checker_init(&s->checker, weights, is_one_equation);
  builder_run_linked(b, operations, s);
  return giving_memory_back(OK);
}
