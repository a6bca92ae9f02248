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

// The two differ by the point u. `sum` becomes their sum, and `twice` becomes its own double or,
// under the mask, that of `sum`. Adding is symmetric, so unlike the RFC this swaps nothing.
HOT_FORMULA KERNEL void ladder_step(rung *twice, rung *sum, mask doubles_sum, const fe *u) {
  fe a, b, c, d, da, cb, e;
  fe_add_centred(&a, &twice->x, &twice->z);
  fe_subtract(&b, &twice->x, &twice->z);
  fe_add_centred(&c, &sum->x, &sum->z);
  fe_subtract(&d, &sum->x, &sum->z);
  fe_multiply_two(&da, &d, &a, &cb, &c, &b);
  fe_select(&a, &c, doubles_sum), fe_select(&b, &d, doubles_sum);
  fe_square_two(&a, &a, &b, &b);
  fe_add_centred(&c, &da, &cb);
  fe_subtract(&d, &da, &cb);
  fe_square_two(&sum->x, &c, &d, &d);
  fe_subtract(&e, &a, &b);
  fe_multiply_small(&c, &e, (MONTGOMERY_A - 2) / 4);
  fe_add(&c, &c, &a); // 2
  fe_multiply_two(&twice->x, &a, &b, &twice->z, &e, &c);
  fe_multiply(&sum->z, &d, u);
}

// Montgomery's ladder, from 0 and the point, each over the denominator `scale`. After a bit of 1,
// the multiple so far is the sum; after a 0, it is the double.
KERNEL void ladder(rung *r, const fe *u, const uint32_t *k, uint32_t bits, const fe *scale) {
  rung sum;
  fe_copy(&r->x, scale), fe_copy(&r->z, &FE_ZERO);
  fe_multiply(&sum.x, u, scale), fe_copy(&sum.z, scale);
  mask last = 0;
  while (bits--) {
    mask bit = mask_from_bit(k[bits / 32] >> bits % 32 & 1);
    ladder_step(r, &sum, last ^ bit, u);
    last = bit;
  }
  fe_select(&r->x, &sum.x, last), fe_select(&r->z, &sum.z, last);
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
  count_curve_points(points);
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
KERNEL status x25519_public_key(uint8_t *out, const generator_for_secrets *g,
                                const uint8_t *secret_key) {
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
