// Ed25519 and X25519.
#include "curve/ed25519.h"

#include "group/edwards.h"
#include "group/edwards/ristretto.h"
#include "module/point_exports.h"
#include "module/schnorr_exports.h"
#include "scheme/x25519.h"

void COLD_EXPORT(_initialize)(void) { group_init(); }

// From 32 bytes to x then y.
status EXPORT(decompress)(uint8_t *out, const uint8_t *in, uint32_t zip215) {
  element point;
  decompression d = {.point = &point, .bytes = in};
  elements_decompress_vartime(&d, 1, zip215);
  if (!d.found) return INVALID_ELEMENT;
  element_encode(out, &point);
  return OK;
}

status EXPORT(verify_without_cofactor)(const table *generator, const uint8_t *public_key,
                                       const uint8_t *signature, messages *m, uint32_t zip215) {
  REQUIRE(messages_are_valid(m) && m->count == 1);
  return verify_without_cofactor_vartime(generator, public_key, signature, m, zip215);
}

// For points in their working form. This is the answer that the caller asked for.
status EXPORT(ristretto_check_equal)(const element *a, const element *b) {
  return declassified(ristretto_equal(a, b)) ? OK : REJECTED;
}

// Writes the clamped scalar, and then the prefix of the nonce's hash.
void EXPORT(secret_key_halves)(sha2_digest *halves, const uint8_t *secret_key) {
  ed25519_hash_secret_key(halves, secret_key);
}

status EXPORT(x25519_derive)(const table *generator, blinding *b, uint8_t *public_key,
                             const uint8_t *secret_key) {
  return giving_memory_back(
      x25519_public_key(public_key, &(generator_for_secrets){generator, b}, secret_key));
}

status EXPORT(x25519_agree)(uint8_t *out, const uint8_t *secret_key, const uint8_t *peer,
                            const blinding_random *random) {
  return x25519_shared_secret(out, secret_key, peer, random);
}
