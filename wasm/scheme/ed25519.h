// Ed25519, as in RFC 8032, whose sections and steps the comments number. Its numbers are
// little-endian, so their bytes are already words.
#pragma once

#include "recode/half_size.h"
#include "scheme/schnorr.h"

#define SHA512_BYTES 64

KERNEL void scalar_from_little_endian(uint32_t *r, const uint8_t *bytes, uint32_t length) {
  uint32_t words[SHA512_BYTES / 4];
  bytes_copy(words, bytes, length);
  ring_reduce(group_order(), r, words, length / 4);
}

INLINE void clamp(uint8_t bytes[32]) {
  bytes[0] &= 0xf8;
  bytes[31] = (bytes[31] & 0x7f) | 0x40;
}

// 5.1.5, steps 1 and 2: the secret scalar, and then the prefix of the nonce's hash.
KERNEL void ed25519_hash_secret_key(sha2_digest *halves, const uint8_t *secret_key) {
  sha2 h;
  sha2_start(&h, SHA512_BYTES);
  sha2_absorb(&h, secret_key, 32);
  sha2_finish(&h, 1, halves);
  clamp(*halves);
}

// 5.1.5
KERNEL status schnorr_expand_keys(schnorr_key *keys, const generator_for_secrets *g,
                                  const uint8_t *secret_keys, uint32_t count) {
  secret_batch secrets;
  TRY(secret_batch_open(&secrets, count));
  for (uint32_t i = 0; i < count; i++) {
    sha2_digest halves;
    ed25519_hash_secret_key(&halves, secret_keys + 32 * i);
    scalar_from_little_endian(secrets.scalars[i], halves, 32);
    words_copy(keys[i].secret, secrets.scalars[i], SCALAR_WORDS);
    bytes_copy(keys[i].nonce_key, halves + 32, 32);
  }
  TRY(secret_batch_multiply(&secrets, g)); // 3: A = s B
  for (uint32_t i = 0; i < count; i++)
    entry_compress(keys[i].public_key, secret_batch_entry(&secrets, i)); // 4
  return OK;
}

COLD mask schnorr_key_comes_from(const schnorr_key *key, const uint8_t *secret_key) {
  sha2_digest halves;
  scalar secret;
  ed25519_hash_secret_key(&halves, secret_key);
  scalar_from_little_endian(secret, halves, 32);
  return words_equal(secret, key->secret, SCALAR_WORDS);
}

// k = SHA-512(R || A || M) modulo the order
KERNEL status ed25519_challenge(uint32_t *k, const uint8_t *commitment, const uint8_t *public_key,
                                messages *m, uint32_t i, uint32_t pass) {
  sha2 h;
  sha2_digest digest;
  sha2_start(&h, SHA512_BYTES);
  sha2_absorb(&h, commitment, 32);
  sha2_absorb(&h, public_key, 32);
  TRY(hash_message(&digest, &h, m, i, pass));
  scalar_from_little_endian(k, digest, SHA512_BYTES);
  return OK;
}

// 5.1.6
KERNEL status schnorr_sign(uint8_t *signatures, const generator_for_secrets *g,
                           const schnorr_key *key, messages *m, const uint8_t *aux,
                           uint32_t aux_stride) {
  (void)aux, (void)aux_stride;
  secret_batch nonces;
  TRY(secret_batch_open(&nonces, m->count));
  for (uint32_t i = 0; i < m->count; i++) { // 2: r = SHA-512(prefix || M)
    sha2 h;
    sha2_digest digest;
    sha2_start(&h, SHA512_BYTES);
    sha2_absorb(&h, key->nonce_key, 32);
    TRY(hash_message(&digest, &h, m, i, 0));
    scalar_from_little_endian(nonces.scalars[i], digest, SHA512_BYTES);
  }
  TRY(secret_batch_multiply(&nonces, g)); // 3: R = r B
  for (uint32_t i = 0; i < m->count; i++, signatures += SCHNORR_SIGNATURE_BYTES) {
    scalar k, s;
    entry_compress(signatures, secret_batch_entry(&nonces, i));
    TRY(ed25519_challenge(k, signatures, key->public_key, m, i, 1)); // 4
    schnorr_response(s, nonces.scalars[i], k, key);                  // 5: S = r + k s
    bytes_copy(signatures + 32, s, 32);                              // 6
  }
  return OK;
}

// 5.1.7, steps 1 and 2
KERNEL status schnorr_read_scalars_vartime(uint32_t *k, uint32_t *s, const uint8_t *public_key,
                                           const uint8_t *signature, messages *m, uint32_t i) {
  bytes_copy(s, signature + 32, 32);
  if (!ring_contains(group_order(), s)) return REJECTED;
  return ed25519_challenge(k, signature, public_key, m, i, 0);
}

// Step 1. Without ZIP-215, encodings must be canonical and a key must not have small order.
KERNEL void schnorr_read_points_vartime(schnorr_point *each, uint32_t count, bool zip215) {
  decompression d[2];
  for (uint32_t i = 0; i < count; i++)
    d[i] = (decompression){.point = each[i].point, .bytes = each[i].bytes};
  elements_decompress_vartime(d, count, zip215);
  for (uint32_t i = 0; i < count; i++)
    each[i].found =
        d[i].found && (zip215 || !each[i].is_key || !element_has_small_order_vartime(d[i].point));
}

// Step 3 has the cofactor 8, in both modes.
INLINE bool schnorr_vanishes_vartime(const element *a) {
  return element_has_small_order_vartime(a);
}

// Whether the signature starts with the canonical bytes of `sum`, which is left in `entry`.
KERNEL bool is_commitment_vartime(uint8_t *entry, element *sum, const uint8_t *signature) {
  _Alignas(16) uint8_t bytes[32];
  entries_from_elements(entry, sum, 1);
  entry_compress(bytes, entry);
  return bytes_equal_vartime(bytes, signature, 32);
}

// With the key's table, S B - k A is cheap, and nearly always has R's own bytes, which spares the
// square root that reading R takes.
KERNEL status verify_with_table_vartime(const table *generator, const table *key_table,
                                        const uint8_t *signature, uint32_t *k, const uint32_t *s,
                                        bool zip215) {
  element sum, commitment;
  _Alignas(16) uint8_t entry[MAX_ENTRY_BYTES];
  ring_negate_if(group_order(), k, MASK_TRUE);
  TRY(public_sum_vartime(&sum, (public_multiple[]){{generator, NULL, s}, {key_table, NULL, k}}, 2));
  if (is_commitment_vartime(entry, &sum, signature)) return OK;
  schnorr_point r = {.point = &commitment, .bytes = signature};
  schnorr_read_points_vartime(&r, 1, zip215);
  if (!r.found) return REJECTED;
  element_add_entry_vartime(&commitment, entry, true);
  return schnorr_vanishes_vartime(&commitment) ? OK : REJECTED;
}

// With k = u/v, step 3 is 8 (v R + u A - v S B) = 0, which needs half the doublings. Nothing is
// lost: v is invertible modulo the order, and 8 removes all that lies outside the subgroup.
KERNEL status schnorr_equation_vartime(const table *generator, const element *commitment,
                                       const element *key, const uint32_t *k, const uint32_t *s) {
  const ring *n = group_order();
  scalar u, v, w;
  element signed_key, sum;
  element_copy(&signed_key, key);
  if (half_size_vartime(u, v, n, k)) element_negate_vartime(&signed_key);
  ring_multiply(n, w, s, v);
  ring_negate_if(n, w, MASK_TRUE);
  TRY(public_sum_vartime(
      &sum,
      (public_multiple[]){{NULL, commitment, v}, {NULL, &signed_key, u}, {generator, NULL, w}}, 3));
  return schnorr_vanishes_vartime(&sum) ? OK : REJECTED;
}

// Verifying, as in section 5.1.7 of RFC 8032.
KERNEL status schnorr_verify_vartime(const table *generator, const table *key_table,
                                     const uint8_t *public_key, const uint8_t *signature,
                                     messages *m, uint32_t i, bool zip215) {
  scalar k, s;
  TRY(schnorr_read_scalars_vartime(k, s, public_key, signature, m, i));
  if (key_table) return verify_with_table_vartime(generator, key_table, signature, k, s, zip215);
  element commitment, key;
  schnorr_point points[2] = {{&commitment, signature, false, false},
                             {&key, public_key, true, false}};
  schnorr_read_points_vartime(points, 2, zip215);
  if (!points[0].found || !points[1].found) return REJECTED;
  return schnorr_equation_vartime(generator, &commitment, &key, k, s);
}

// 5.1.7 by the other equation that step 3 allows: R must be, to the byte, S B - k A. A key may lie
// outside the subgroup, so k is never changed modulo the order, as a table or a fraction would.
KERNEL status verify_without_cofactor_vartime(const table *generator, const uint8_t *public_key,
                                              const uint8_t *signature, messages *m, bool zip215) {
  scalar k, s;
  element key, sum;
  _Alignas(16) uint8_t entry[MAX_ENTRY_BYTES];
  TRY(schnorr_read_scalars_vartime(k, s, public_key, signature, m, 0));
  schnorr_point a = {.point = &key, .bytes = public_key, .is_key = true};
  schnorr_read_points_vartime(&a, 1, zip215);
  if (!a.found) return REJECTED;
  element_negate_vartime(&key);
  TRY(public_sum_vartime(&sum, (public_multiple[]){{generator, NULL, s}, {NULL, &key, k}}, 2));
  return is_commitment_vartime(entry, &sum, signature) ? OK : REJECTED;
}
