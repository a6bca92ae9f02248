// Checking ECDSA and DSA keys and signatures. Everything here is public.
#pragma once

#include "method/variable/one_base.h"
#include "scheme/dsa.h"
#include "scheme/public_sum.h"

#if GROUP_IS_WEIERSTRASS
INLINE status dsa_decode_key_vartime(element *key, const uint8_t *in, uint32_t length) {
  return element_from_sec1_vartime(key, in, length) ? OK : INVALID_ELEMENT;
}

// Whether the element maps to r, without the inversion that making an entry takes.
KERNEL SMALL bool element_has_r_vartime(const element *a, const uint32_t *r) {
  scalar wrapped;
  return element_has_x_vartime(a, r) ||
         (!words_add(wrapped, r, group_order()->modulus, FIELD_WORDS) &&
          ring_contains(&field, wrapped) && element_has_x_vartime(a, wrapped));
}
#else
KERNEL bool is_one_vartime(const element *a) {
  _Alignas(16) uint8_t entry[MAX_ENTRY_BYTES];
  element copy;
  element_copy(&copy, a);
  entries_from_elements(entry, &copy, 1);
  return bytes_equal_vartime(entry, identity_entry(), entry_bytes());
}

// A key y has 1 < y < p and y^q = 1. The last is left to dsa_sum_in_subgroup_vartime.
KERNEL status dsa_decode_key_vartime(element *key, const uint8_t *in, uint32_t length) {
  return length == element_bytes() && element_decode(key, in) && !is_one_vartime(key)
             ? OK
             : INVALID_ELEMENT;
}

// sum = u G + v key, provided that q key is the identity. Those two share the key's doublings.
KERNEL status dsa_sum_in_subgroup_vartime(element *sum, const table *generator, const uint32_t *u,
                                          const element *key, const uint32_t *v) {
  element multiples[2];
  const uint32_t *scalars[2] = {group_order()->modulus, v};
  if (!multiples_of_one_base_vartime(multiples, key, scalars, 2, group_order()->bits))
    return OUT_OF_MEMORY;
  if (!is_one_vartime(&multiples[0])) return INVALID_ELEMENT;
  TRY(public_sum_vartime(sum, &(public_multiple){generator, NULL, u}, 1));
  element_add_vartime(sum, sum, &multiples[1]);
  return OK;
}
#endif

INLINE bool dsa_accepts_signature(uint32_t *r, uint32_t *s, const uint8_t *signature,
                                  const dsa_options *options) {
  return scalar_decode_nonzero(r, signature + 1) &&
         scalar_decode_nonzero(s, signature + 1 + ring_bytes(group_order())) &&
         !(options->low_s && scalar_is_high(s));
}

// Whether the sum maps to r, and to the recovery id if that counts. It overwrites the sum.
KERNEL SMALL bool dsa_sum_matches_vartime(element *sum, const uint32_t *r, uint32_t recovery,
                                          const dsa_options *options) {
#if GROUP_IS_WEIERSTRASS
  if (!options->has_recovery) return element_has_r_vartime(sum, r);
#endif
  scalar found;
  _Alignas(16) uint8_t entry[MAX_ENTRY_BYTES];
  entries_from_elements(entry, sum, 1);
  uint32_t found_recovery = entry_to_r(found, entry); // r is not 0, which a curve's identity gives
  return words_equal(found, r, ring_words(group_order())) &&
         (!options->has_recovery || found_recovery == recovery);
}

// (digest/s) G + (r/s) key must map to r. Either table may be NULL.
KERNEL status dsa_verify_vartime(const table *generator, const table *key_table, const element *key,
                                 const uint8_t *signature, const uint32_t *digest,
                                 const dsa_options *options) {
  const ring *n = group_order();
  scalar r, s, u, v;
  if (!dsa_accepts_signature(r, s, signature, options)) return REJECTED;
  ring_invert(n, s, s);
  ring_to_montgomery(n, s, s);
  ring_montgomery(n, u, digest, s);
  ring_montgomery(n, v, r, s);
  element sum;
  const public_multiple multiples[] = {{generator, NULL, u}, {key_table, key, v}};
#if GROUP_IS_WEIERSTRASS
  TRY(public_sum_vartime(&sum, multiples, 2));
#else
  TRY(key_table ? public_sum_vartime(&sum, multiples, 2)
                : dsa_sum_in_subgroup_vartime(&sum, generator, u, key, v));
#endif
  return dsa_sum_matches_vartime(&sum, r, signature[0], options) ? OK : REJECTED;
}
