// X25519, as in RFC 7748, section 5, whose letters the ladder uses. Its numbers are 32
// little-endian bytes, so they are already words.
#pragma once

#include "scheme/ed25519.h"

// A point without its v, as the fraction u = x/z.
typedef struct {
  fe x, z;
} rung;

KERNEL void fe_from_small(fe *r, uint32_t value) {
  uint32_t words[FIELD_WORDS];
  words_set(words, value, FIELD_WORDS);
  fe_from_words(r, words);
}

// Doubles `low`, and adds it to `high`. They differ by the point u.
KERNEL void ladder_step(rung *low, rung *high, const fe *u, const fe *a24) {
  fe a, b, c, d, aa, bb, e;
  fe_add_centred(&a, &low->x, &low->z);
  fe_subtract(&b, &low->x, &low->z);
  fe_add(&c, &high->x, &high->z); // 2
  fe_subtract(&d, &high->x, &high->z);
  fe_multiply_two(&d, &d, &a, &c, &c, &b);
  fe_square_two(&aa, &a, &bb, &b);
  fe_add_centred(&a, &d, &c);
  fe_subtract(&b, &d, &c);
  fe_subtract(&e, &aa, &bb);
  fe_square_two(&high->x, &a, &b, &b);
  fe_multiply_two(&low->x, &aa, &bb, &c, &e, a24);
  fe_add(&c, &c, &aa); // 2
  fe_multiply_two(&low->z, &e, &c, &high->z, &b, u);
}

// Montgomery's ladder, from low = 0 and high = the point, each over the denominator `scale`.
KERNEL void ladder(rung *low, const fe *u, const uint32_t *k, uint32_t bits, const fe *scale) {
  fe a24;
  rung high;
  fe_from_small(&a24, (MONTGOMERY_A - 2) / 4);
  fe_copy(&low->x, scale), fe_copy(&low->z, &FE_ZERO);
  fe_multiply(&high.x, u, scale), fe_copy(&high.z, scale);
  for (uint32_t i = bits, swapped = 0;; ladder_step(low, &high, u, &a24)) {
    uint32_t bit = i ? k[(i - 1) / 32] >> (i - 1) % 32 & 1 : 0;
    mask swap = mask_from_bit(swapped ^ bit);
    fe_swap_if(&low->x, &high.x, swap);
    fe_swap_if(&low->z, &high.z, swap);
    swapped = bit;
    if (!i--) return;
  }
}

// Any u is on the curve or on its twist, whose numbers of points add up to 2p + 2.
KERNEL void points_around_vartime(uint32_t *points, const fe *u) {
  fe right_side;
  uint32_t both[FIELD_WORDS];
  fe_from_small(&right_side, MONTGOMERY_A);
  fe_add(&right_side, &right_side, u); // 2
  fe_multiply(&right_side, &right_side, u);
  fe_add(&right_side, &right_side, &FE_ONE); // 2
  fe_multiply(&right_side, &right_side, u);
  fe_powers_of_shifted_prime(&right_side, &right_side, 1, 1); // Euler's criterion
  curve_points(points);
  if (fe_equal(&right_side, &FE_ONE)) return;
  words_copy(both, field.modulus, FIELD_WORDS);
  words_scale(both, 2, 2, FIELD_WORDS);
  words_subtract(points, both, points, FIELD_WORDS);
}

// Returns INVALID_ELEMENT for a peer of small order, which gives zero whatever the key. `random`
// blinds, or is NULL. No table is read, and every u is valid, so there is no equation to check.
KERNEL status x25519_shared_secret(uint8_t *out, const uint8_t *secret_key, const uint8_t *peer,
                                   const blinding_random *random) {
  uint32_t k[BLINDED_WORDS], words[FIELD_WORDS], bits = FIELD_BITS;
  fe u, scale;
  bytes_copy(words, peer, 32);
  words[FIELD_WORDS - 1] &= MASK_TRUE >> 1;
  fe_from_words(&u, words);
  bytes_copy(words, secret_key, 32);
  clamp((uint8_t *)words);
  if (random) {
    uint32_t points[FIELD_WORDS];
    points_around_vartime(points, &u);
    bits = blind_scalar(k, words, points, random);
    fe_from_random(&scale, random->rescaling);
  } else {
    words_copy(k, words, FIELD_WORDS);
    fe_copy(&scale, &FE_ONE);
  }
  rung product;
  ladder(&product, &u, k, bits, &scale);
  fe_invert(&product.z, &product.z);
  fe_multiply(&product.x, &product.x, &product.z);
  fe_to_words(words, &product.x);
  bytes_copy(out, words, 32);
  // A clamped key is no multiple of either large order, so only the peer decides this.
  return declassified(words_are_zero(words, FIELD_WORDS)) ? INVALID_ELEMENT : OK;
}

// The point u = 9 is Ed25519's generator, so its table serves, and then u = (1 + y)/(1 - y).
KERNEL status x25519_public_key(uint8_t *out, const secret_base *g, const uint8_t *secret_key) {
  secret_batch secret;
  uint8_t clamped[32];
  TRY(secret_batch_open(&secret, 1));
  bytes_copy(clamped, secret_key, 32);
  clamp(clamped);
  scalar_from_little_endian(*secret.scalars, clamped, 32);
  TRY(secret_batch_multiply(&secret, g));

  uint32_t x[FIELD_WORDS], y[FIELD_WORDS], one[FIELD_WORDS];
  entry_to_words(x, y, secret.entries);
  words_set(one, 1, FIELD_WORDS);
  ring_subtract(&field, x, one, y);
  ring_invert(&field, x, x);
  ring_add(&field, y, one, y);
  ring_multiply(&field, x, x, y);
  bytes_copy(out, x, 32);
  return OK;
}
