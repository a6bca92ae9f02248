// Schnorr signatures on secp256k1, as in Wuille, Nick and Ruffing, BIP 340, whose letters the
// comments use. Its numbers are 32 big-endian bytes.
#pragma once

#include "scheme/schnorr.h"

// A tagged hash starts with its tag's hash twice. That fills one block, so the state is kept.
static sha2 aux_tag, nonce_tag, challenge_tag;

COLD void tag_init(sha2 *tag, const char *name, uint32_t length) {
  sha2_digest digest;
  sha2_start(tag, 32);
  sha2_absorb(tag, name, length);
  sha2_finish(tag, 1, &digest);
  sha2_start(tag, 32);
  for (int i = 0; i < 2; i++) sha2_absorb(tag, digest, 32);
}

COLD void bip340_init(void) {
#define TAG_INIT(tag, name) tag_init(tag, name, sizeof name - 1)
  TAG_INIT(&aux_tag, "BIP0340/aux");
  TAG_INIT(&nonce_tag, "BIP0340/nonce");
  TAG_INIT(&challenge_tag, "BIP0340/challenge");
#undef TAG_INIT
}

// Writes the x of secret G. Only x is sent, and stands for the point with an even y, so this
// negates the secret if y is odd.
KERNEL void take_even_point(uint8_t *x_bytes, uint32_t *secret, const uint8_t *entry) {
  scalar x, y;
  entry_to_words(x, y, entry);
  ring_encode(&field, x_bytes, x);
  ring_negate_if(group_order(), secret, mask_from_bit(y[0] & 1));
}

// "Public Key Generation", and the first steps of "Default Signing": d', P = d' G, and d.
KERNEL status schnorr_expand_keys(schnorr_key *keys, const generator_for_secrets *g,
                                  const uint8_t *secret_keys, uint32_t count) {
  secret_batch secrets;
  TRY(secret_batch_open(&secrets, count));
  for (uint32_t i = 0; i < count; i++)
    TRY(secret_key_decode(secrets.scalars[i], secret_keys + 32 * i));
  TRY(secret_batch_multiply(&secrets, g));
  for (uint32_t i = 0; i < count; i++) {
    words_copy(keys[i].secret, secrets.scalars[i], SCALAR_WORDS);
    take_even_point(keys[i].public_key, keys[i].secret, secret_batch_entry(&secrets, i));
    bytes_zero(keys[i].nonce_key, 32);
  }
  return OK;
}

// d is d' or its negative, and the wrong one of the two fails verification.
COLD mask schnorr_key_comes_from(const schnorr_key *key, const uint8_t *secret_key) {
  scalar secret;
  ring_decode(group_order(), secret, secret_key);
  mask is_equal = words_equal(secret, key->secret, SCALAR_WORDS);
  ring_negate_if(group_order(), secret, MASK_TRUE);
  return is_equal | words_equal(secret, key->secret, SCALAR_WORDS);
}

// hash_tag(first || P || m) modulo n, which is the form of both the nonce and the challenge.
KERNEL status tagged_scalar(uint32_t *r, const sha2 *tag, const uint8_t *first,
                            const uint8_t *public_key, messages *m, uint32_t i, uint32_t pass) {
  sha2 h;
  sha2_digest digest;
  sha2_resume(&h, 1, tag);
  sha2_absorb(&h, first, 32);
  sha2_absorb(&h, public_key, 32);
  TRY(hash_message(&digest, &h, m, i, pass));
  scalar_from_digest(r, digest, 32);
  return OK;
}

// t = d xor hash_aux(a)
KERNEL void mask_secret(sha2_digest *t, const schnorr_key *key, const uint8_t *aux) {
  sha2 h;
  uint8_t d[32];
  sha2_resume(&h, 1, &aux_tag);
  sha2_absorb(&h, aux, 32);
  sha2_finish(&h, 1, t);
  ring_encode(group_order(), d, key->secret);
  for (int i = 0; i < 2; i++) ((u8x16 *)*t)[i] ^= ((u8x16 *)d)[i];
}

// "Default Signing". Its last step, verifying the signature, is left to `harden`.
KERNEL status schnorr_sign(uint8_t *signatures, const generator_for_secrets *g,
                           const schnorr_key *key, messages *m, const uint8_t *aux,
                           uint32_t aux_stride) {
  secret_batch nonces;
  TRY(secret_batch_open(&nonces, m->count));
  for (uint32_t i = 0; i < m->count; i++) {
    sha2_digest t;
    mask_secret(&t, key, aux + i * aux_stride);
    TRY(tagged_scalar(nonces.scalars[i], &nonce_tag, t, key->public_key, m, i, 0)); // k'
    // A zero nonce is public, as the call fails. No one can find a hash that gives one.
    if (declassified(ring_is_zero(group_order(), nonces.scalars[i]))) return REJECTED;
  }
  TRY(secret_batch_multiply(&nonces, g)); // R = k' G
  for (uint32_t i = 0; i < m->count; i++, signatures += SCHNORR_SIGNATURE_BYTES) {
    scalar e, s;
    take_even_point(signatures, nonces.scalars[i], secret_batch_entry(&nonces, i)); // k
    TRY(tagged_scalar(e, &challenge_tag, signatures, key->public_key, m, i, 1));
    schnorr_response(s, nonces.scalars[i], e, key); // k + e d
    ring_encode(group_order(), signatures + 32, s);
  }
  return OK;
}

// s and e of "Verification". Like noble-curves, it also refuses s = 0.
KERNEL status schnorr_read_scalars_vartime(uint32_t *e, uint32_t *s, const uint8_t *public_key,
                                           const uint8_t *signature, messages *m, uint32_t i) {
  if (!scalar_decode_nonzero(s, signature + 32)) return REJECTED;
  return tagged_scalar(e, &challenge_tag, signature, public_key, m, i, 0);
}

// lift_x
KERNEL void schnorr_read_points_vartime(schnorr_point *each, uint32_t count, bool zip215) {
  lifting l[2];
  for (uint32_t i = 0; i < count; i++) {
    l[i].point = each[i].point, l[i].odd = false;
    ring_decode(&field, l[i].x, each[i].bytes);
  }
  elements_lift_vartime(l, count);
  for (uint32_t i = 0; i < count; i++) each[i].found = l[i].found;
  (void)zip215;
}

INLINE bool schnorr_vanishes_vartime(const element *a) { return element_is_identity(a); }

KERNEL status schnorr_equation_vartime(const table *generator, const element *commitment,
                                       const element *key, const uint32_t *e, const uint32_t *s) {
  scalar minus_s;
  element sum;
  words_copy(minus_s, s, SCALAR_WORDS);
  ring_negate_if(group_order(), minus_s, MASK_TRUE);
  TRY(public_sum_vartime(&sum, (public_multiple[]){{generator, NULL, minus_s}, {NULL, key, e}}, 2));
  element_add_vartime(&sum, &sum, commitment);
  return schnorr_vanishes_vartime(&sum) ? OK : REJECTED;
}

// "Verification", which spares the square root that reading R takes.
KERNEL status schnorr_verify_vartime(const table *generator, const table *key_table,
                                     const uint8_t *public_key, const uint8_t *signature,
                                     messages *m, uint32_t i, bool zip215) {
  scalar e, r, s, x, y;
  element key, commitment;
  TRY(schnorr_read_scalars_vartime(e, s, public_key, signature, m, i));
  schnorr_point p = {&key, public_key, true, true};
  if (!key_table) schnorr_read_points_vartime(&p, 1, zip215);
  if (!p.found) return REJECTED;
  ring_negate_if(group_order(), e, MASK_TRUE); // R = s G - e P
  TRY(public_sum_vartime(&commitment,
                         (public_multiple[]){{generator, NULL, s}, {key_table, &key, e}}, 2));
  if (element_is_identity(&commitment)) return REJECTED;
  element_make_affine_vartime(&commitment);
  affine_to_words(x, y, &commitment);
  ring_decode(&field, r, signature);
  return y[0] % 2 == 0 && words_equal(x, r, SCALAR_WORDS) ? OK : REJECTED; // x < p, so r is too
}
