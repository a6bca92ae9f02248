// Keys and signatures for Ed25519 and BIP-340. scheme/schnorr.h describes the arguments.
#pragma once

#include "module/generator_exports.h"
#include "scheme/schnorr_batch.h"

status EXPORT(schnorr_keys_expand)(const table *generator, blinding *b, schnorr_key *keys,
                                   const uint8_t *secret_keys, uint32_t count) {
  REQUIRE(is_batch_size(count));
  TRY(giving_memory_back(
      schnorr_expand_keys(keys, &(generator_for_secrets){generator, b}, secret_keys, count)));
  for (uint32_t i = 0; i < count; i++) {
    SEAL(&keys[i]);
    // A hardened scheme verifies under this public key, which would hide a fault that changed the
    // secret before the key was made of it. Without damage the answer never depends on the secret.
    if (b && !declassified(schnorr_key_comes_from(&keys[i], secret_keys + i * SCHNORR_KEY_BYTES)))
      return FAULT;
  }
  return OK;
}

status EXPORT(schnorr_sign_messages)(const table *generator, blinding *b, uint8_t *signatures,
                                     const schnorr_key *key, messages *m, const uint8_t *aux,
                                     uint32_t aux_stride) {
  REQUIRE(messages_are_valid(m));
  if (!IS_INTACT(key)) return FAULT;
  return giving_memory_back(
      schnorr_sign(signatures, &(generator_for_secrets){generator, b}, key, m, aux, aux_stride));
}

status EXPORT(schnorr_verify_message)(const table *generator, const table *key_table,
                                      const uint8_t *public_key, const uint8_t *signature,
                                      messages *m, uint32_t zip215) {
  REQUIRE(messages_are_valid(m) && m->count == 1);
  return schnorr_verify_vartime(generator, key_table, public_key, signature, m, 0, zip215);
}

// Writes a status for each message.
status EXPORT(schnorr_verify_messages)(const table *generator, uint8_t *statuses,
                                       const uint8_t *public_keys, const uint8_t *signatures,
                                       messages *m, uint32_t zip215) {
  REQUIRE(messages_are_valid(m));
  schnorr_batch b = {generator, public_keys, signatures, m, zip215, statuses};
  return giving_memory_back(schnorr_verify_all_vartime(&b));
}
