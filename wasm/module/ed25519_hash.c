// Hashing to edwards25519, and ristretto255's encoding and map. It is a module of its own, so that
// a page that only signs does not carry it. ristretto255's arithmetic is that of ed25519.c.
#include "curve/ed25519.h"

#include "group/edwards.h"
#include "group/edwards/map.h"
#include "group/edwards/ristretto.h"
#include "module/hasher_exports.h"

void COLD_EXPORT(_initialize)(void) {
  group_init();
  map_init();
  ristretto_init();
}

// From 64 uniform bytes to x then y.
status EXPORT(uniform_to_ristretto)(uint8_t *out, const uint8_t *uniform) {
  element point;
  ristretto_derive(&point, uniform);
  return encode_checked(out, &point);
}

// From 32 bytes to x then y.
status EXPORT(ristretto_decompress)(uint8_t *out, const uint8_t *in) {
  uint32_t words[FIELD_WORDS];
  element point;
  // Whether the bytes are an element is public: the call fails if not.
  if (!declassified(ristretto_decode(&point, in))) return INVALID_ELEMENT;
  for (uint32_t i = 0; i < 2; i++) {
    fe_to_words(words, i ? &point.y : &point.x);
    ring_encode(&field, out + i * FIELD_BYTES, words);
  }
  return OK;
}

// From x then y to 32 bytes.
status EXPORT(ristretto_compress)(uint8_t *out, const uint8_t *in) {
  element point;
  mask is_on_curve = element_decode(&point, in);
  // Whether the point stands for an element is public: the call fails if not.
  return declassified(is_on_curve & ristretto_encode(out, &point)) ? OK : INVALID_ELEMENT;
}
