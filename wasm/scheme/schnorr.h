// The contract of a Schnorr signature scheme, which ed25519.h and bip340.h each supply. Keys are
// 32 bytes, and a signature is a commitment R and a response s of 32 bytes each.
#pragma once

#include "scheme/messages.h"
#include "scheme/public_sum.h"
#include "scheme/secret_multiple.h"

enum BOUNDARY {
  SCHNORR_KEY_BYTES = 32,
  SCHNORR_SIGNATURE_BYTES = 64,
  SCHNORR_SIGNING_KEY_BYTES = 104
};

// The public key is derived here and sealed in: signing under a wrong one reveals the secret.
typedef struct {
  uint8_t public_key[SCHNORR_KEY_BYTES];
  scalar secret;
  uint8_t nonce_key[32]; // Ed25519's prefix
  uint64_t checksum;
} schnorr_key;

_Static_assert(sizeof(schnorr_key) == SCHNORR_SIGNING_KEY_BYTES &&
                   !offsetof(schnorr_key, public_key),
               "");

// Fills in all but the checksums. Returns INVALID_KEY if any secret key is out of range.
static status schnorr_expand_keys(schnorr_key *keys, const generator_for_secrets *g,
                                  const uint8_t *secret_keys, uint32_t count);

// Works out the key's secret parts again, and compares them.
static mask schnorr_key_comes_from(const schnorr_key *key, const uint8_t *secret_key);

// Only BIP-340 reads `aux`: 32 bytes for each message, `aux_stride` apart.
static status schnorr_sign(uint8_t *signatures, const generator_for_secrets *g,
                           const schnorr_key *key, messages *m, const uint8_t *aux,
                           uint32_t aux_stride);

// Returns OK only if this is a valid signature of message i. Only Ed25519 reads `zip215`. Either
// table may be NULL. With the key's, the caller has already checked the key for this mode.
static status schnorr_verify_vartime(const table *generator, const table *key_table,
                                     const uint8_t *public_key, const uint8_t *signature,
                                     messages *m, uint32_t i, bool zip215);

// The parts of that check, for a batch. A signature is valid exactly if s and both points can be
// read, and R + challenge * key - s G vanishes.
static status schnorr_read_scalars_vartime(uint32_t *challenge, uint32_t *s,
                                           const uint8_t *public_key, const uint8_t *signature,
                                           messages *m, uint32_t i);
typedef struct {
  element *point;
  const uint8_t *bytes;
  bool is_key, found;
} schnorr_point;
// Reads one point or two.
static void schnorr_read_points_vartime(schnorr_point *each, uint32_t count, bool zip215);
static bool schnorr_vanishes_vartime(const element *a);
// Returns OK only if that sum vanishes.
static status schnorr_equation_vartime(const table *generator, const element *commitment,
                                       const element *key, const uint32_t *challenge,
                                       const uint32_t *s);

// s = nonce + challenge * key
INLINE void schnorr_response(uint32_t *s, const uint32_t *nonce, const uint32_t *challenge,
                             const schnorr_key *key) {
  ring_multiply(group_order(), s, challenge, key->secret);
  ring_add(group_order(), s, s, nonce);
}
