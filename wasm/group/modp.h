// The back end of group.h for the integers modulo an odd p under multiplication. One modulus is
// current at a time.
#pragma once

#include "base/bytes.h"
#include "field/inverse.h"
#include "field/short_power.h"
#include "field/wide.h"
#include "group/group.h"

// Holds no pointer, so JavaScript switches groups by copying it out and back.
static struct {
  wide_modulus wide;
  ring modulus, order; // no order if its bit count is 0
  uint32_t entry_bytes, generator[RING_MAX_WORDS];
} modp;

INLINE bool group_negates(void) { return false; }
INLINE const ring *group_order(void) { return modp.order.bits ? &modp.order : NULL; }

// An entry is the least residue, little-endian.
INLINE uint32_t entry_bytes(void) { return modp.entry_bytes; }

static _Alignas(16) uint32_t entry_of_one[RING_MAX_WORDS];
INLINE const uint8_t *identity_entry(void) { return (const uint8_t *)entry_of_one; }

COLD void group_init(void) { entry_of_one[0] = 1; }

KERNEL void element_set_identity(element *r) {
  limbs_zero(r->limb, modp.wide.shape.span);
  r->limb[0] = 1;
  r->known_one = true;
}

KERNEL void element_copy(element *r, const element *a) {
  limbs_copy(r->limb, a->limb, modp.wide.shape.span);
  r->known_one = a->known_one;
}

KERNEL void element_select(element *r, const element *a, mask m) {
  u32x4 *to = (u32x4 *)r->limb;
  const u32x4 *from = (const u32x4 *)a->limb;
  for (int i = modp.wide.shape.span / 2; i--;) to[i] = vector_select(splat32(m), from[i], to[i]);
  r->known_one = false;
}

INLINE void element_negate_if(element *r, mask negate) { (void)r, (void)negate, CHECK(!negate); }

INLINE void element_add(element *r, const element *a, const element *b) {
  wide_multiply(&modp.wide, r->limb, a->limb, b->limb);
  r->known_one = false;
}

INLINE void element_double(element *r, const element *a) { element_add(r, a, a); }

KERNEL void element_from_entry(element *r, const uint8_t *entry, mask negate) {
  CHECK(!negate);
  wide_from_words(&modp.wide, r->limb, modp.wide.shape.span, (const uint32_t *)entry,
                  modp.modulus.words);
  r->known_one = false;
}

INLINE void group_generator(element *r) {
  element_from_entry(r, (const uint8_t *)modp.generator, 0);
}

KERNEL void element_add_entry(element *r, const uint8_t *entry, mask negate, bool distinct) {
  (void)distinct;
  element b;
  element_from_entry(&b, entry, negate);
  element_add(r, r, &b);
}

KERNEL void entries_from_elements(uint8_t *entries, element *elements, uint32_t count) {
  for (uint32_t i = 0; i < count; i++, entries += entry_bytes()) {
    uint32_t *words = (uint32_t *)entries, used = modp.modulus.words;
    mask negative = wide_to_words(&modp.wide.shape, words, used, elements[i].limb);
    words_add_masked(words, words, modp.modulus.modulus, negative, used);
    bytes_zero(words + used, entry_bytes() - 4 * used);
    CHECK(ring_contains(&modp.modulus, words));
  }
}

INLINE bool group_has_short_multiples(void) { return modp.modulus.words <= SHORT_MAX_WORDS; }

INLINE void entry_of_short_multiple(uint8_t *entry, element *base, const uint32_t *k,
                                    uint32_t bits) {
  entries_from_elements(entry, base, 1);
  ring_short_power(&modp.modulus, (uint32_t *)entry, (const uint32_t *)entry, k, bits);
}

// Returns whether the element had an inverse.
KERNEL mask element_invert(element *r) {
  uint32_t words[RING_MAX_WORDS];
  entries_from_elements((uint8_t *)words, r, 1);
  mask invertible = ring_invert(&modp.modulus, words, words);
  element_from_entry(r, (const uint8_t *)words, 0);
  return invertible;
}

INLINE void element_negate_vartime(element *r) { element_invert(r); }

KERNEL void element_add_vartime(element *r, const element *a, const element *b) {
  if (a->known_one || b->known_one)
    element_copy(r, a->known_one ? b : a);
  else
    element_add(r, a, b);
}

INLINE void element_double_vartime(element *r, const element *a) { element_add_vartime(r, a, a); }

KERNEL void element_add_entry_vartime(element *r, const uint8_t *entry, bool negate) {
  if (entry == identity_entry()) return;
  if (r->known_one)
    element_from_entry(r, entry, negate);
  else
    element_add_entry(r, entry, negate, false);
}

INLINE uint32_t element_bytes(void) { return ring_bytes(&modp.modulus); }
INLINE uint32_t stored_bytes(void) { return element_bytes(); }
INLINE uint32_t stored_scale_bits(void) { return 0; }

KERNEL mask element_decode(element *r, const uint8_t *in) {
  uint32_t words[RING_MAX_WORDS];
  ring_decode(&modp.modulus, words, in);
  element_from_entry(r, (const uint8_t *)words, 0);
  return ring_contains(&modp.modulus, words);
}

INLINE void entry_encode(uint8_t *out, const uint8_t *entry) {
  ring_encode(&modp.modulus, out, (const uint32_t *)entry);
}

INLINE void entry_store(uint8_t *out, const uint8_t *entry) {
  bytes_copy(out, entry, stored_bytes());
}

INLINE bool entry_load_vartime(uint8_t *entry, const uint8_t *in) {
  bytes_copy(entry, in, stored_bytes());
  bytes_zero(entry + stored_bytes(), entry_bytes() - stored_bytes());
  const uint32_t *words = (const uint32_t *)entry, top = modp.modulus.words - 1;
  return words[top] < modp.modulus.modulus[top] || ring_contains(&modp.modulus, words);
}
