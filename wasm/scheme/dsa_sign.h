// ECDSA and DSA signatures, with the deterministic nonces of RFC 6979.
#pragma once

#include "hash/rfc6979.h"
#include "scheme/dsa.h"
#include "scheme/secret_multiple.h"

// Only a toy group can make r or s zero this often.
#define MAX_SIGNING_ATTEMPTS 64
#define UNUSABLE 0xff

enum BOUNDARY { DSA_SIGNING_KEY_BYTES = 144 };

typedef struct {
  uint8_t bytes[sizeof(scalar)]; // as the nonce's hash takes it
  scalar scaled;                 // by Montgomery's radix
  uint64_t checksum;
} dsa_key;

_Static_assert(sizeof(dsa_key) <= DSA_SIGNING_KEY_BYTES, "");

KERNEL status dsa_expand_key(dsa_key *key, const uint8_t *secret_key) {
  bytes_zero(key, sizeof *key);
  bytes_copy(key->bytes, secret_key, ring_bytes(group_order()));
  TRY(secret_key_decode(key->scaled, key->bytes));
  ring_to_montgomery(group_order(), key->scaled, key->scaled);
  SEAL(key);
  return OK;
}

typedef struct {
  generator_for_secrets generator;
  const dsa_key *key;
  const dsa_options *options;
  const uint8_t *extra;               // entropy for the nonces (RFC 6979, section 3.6)
  uint32_t extra_bytes, extra_stride; // the stride is 0 if all messages share their entropy
} dsa_signer;

// That a candidate is rejected is public: it says nothing about the one that is used.
INLINE bool is_usable_nonce(const uint32_t *k) {
  return declassified(ring_contains_nonzero(group_order(), k));
}

// For the messages from `first` on. With one lane, the valid nonce after `skip` others. With more,
// each one's first candidate.
KERNEL void derive_nonces(scalar *k, uint32_t lanes, const dsa_signer *by, const uint8_t *digests,
                          uint32_t first, uint32_t skip) {
  uint32_t size = ring_bytes(group_order());
  uint8_t candidates[SHA2_LANES * sizeof(scalar)];
  nonce_seed seed = {by->key->bytes, digests + first * size, by->extra + first * by->extra_stride,
                     size,           by->extra_bytes,        by->extra_stride};
  nonce_stream stream;
  nonce_stream_start(&stream, lanes, by->options->digest_bytes, &seed);
  for (;; nonce_stream_reject(&stream)) {
    nonce_stream_read(&stream, candidates, size);
    EACH_LANE(lane) scalar_from_leftmost_bits(k[lane], candidates + lane * size, size);
    if (lanes > 1 || (is_usable_nonce(*k) && !skip--)) return;
  }
}

// Writes the recovery id, r and s = (digest + r key)/k. If r or s is zero, the id is UNUSABLE.
KERNEL void write_signature(uint8_t *out, const dsa_signer *by, const uint8_t *digest,
                            const uint8_t *commitment, const uint32_t *scaled_nonce_inverse) {
  const ring *n = group_order();
  scalar r, s, h;
  uint32_t recovery = entry_to_r(r, commitment);
  ring_decode(n, h, digest);
  ring_montgomery(n, s, r, by->key->scaled);
  ring_add(n, s, s, h);
  ring_montgomery(n, s, s, scaled_nonce_inverse);
  mask flip = by->options->low_s ? scalar_is_high(s) : 0;
  ring_negate_if(n, s, flip);
  out[0] = (uint8_t)((recovery ^ (flip & 1)) | ring_is_zero(n, r) | ring_is_zero(n, s));
  ring_encode(n, out + 1, r);
  ring_encode(n, out + 1 + ring_bytes(n), s);
}

// A zero r or s is public: the nonce is dropped, and the next one is unrelated.
INLINE bool is_unusable(const uint8_t *signature) {
  return declassified(mask_equal(*signature, UNUSABLE));
}

// Signs the digests from `first` on, one for each nonce. They share both inversions.
KERNEL status sign_with_nonces(uint8_t *signatures, const dsa_signer *by, const uint8_t *digests,
                               uint32_t first, const secret_batch *nonces, scalar *inverses) {
  const blinding *b = by->generator.blinding;
  scalars_invert_all(inverses, nonces->scalars, nonces->count, b ? b->random->factor : NULL);
  TRY(secret_batch_multiply(nonces, &by->generator));
  for (uint32_t i = 0; i < nonces->count; i++)
    write_signature(signatures + (first + i) * dsa_signature_bytes(), by,
                    digests + (first + i) * ring_bytes(group_order()),
                    secret_batch_entry(nonces, i), inverses[i]);
  return OK;
}

// Its memory is borrowed until the export returns.
KERNEL status dsa_sign(uint8_t *signatures, const dsa_signer *by, messages *m) {
  const ring *n = group_order();
  const uint32_t count = m->count;
  secret_batch nonces;
  TRY(secret_batch_open(&nonces, count));
  scalar *inverses = heap_borrow(2 * count * (uint32_t)sizeof(scalar));
  if (!inverses) return OUT_OF_MEMORY;
  uint8_t *digests = (uint8_t *)(inverses + count);

  for (uint32_t i = 0; i < count; i++) {
    scalar digest;
    TRY(dsa_digest(digest, m, i, by->options));
    ring_encode(n, digests + i * ring_bytes(n), digest);
  }
  for (uint32_t i = 0; i < count; i++) {
    scalar *k = nonces.scalars + i;
    bool in_lanes = i < count - count % SHA2_LANES;
    if (in_lanes && i % SHA2_LANES == 0) derive_nonces(k, SHA2_LANES, by, digests, i, 0);
    if (!in_lanes || !is_usable_nonce(*k)) derive_nonces(k, 1, by, digests, i, 0);
  }
  TRY(sign_with_nonces(signatures, by, digests, 0, &nonces, inverses));

  nonces.count = 1;
  for (uint32_t i = 0; i < count; i++) {
    for (uint32_t attempt = 1; is_unusable(signatures + i * dsa_signature_bytes()); attempt++) {
      if (attempt == MAX_SIGNING_ATTEMPTS) return REJECTED;
      derive_nonces(nonces.scalars, 1, by, digests, i, attempt);
      TRY(sign_with_nonces(signatures, by, digests, i, &nonces, inverses));
    }
  }
  return OK;
}
