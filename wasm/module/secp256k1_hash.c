// Hashing to secp256k1. It is a module of its own, so that a page that only signs does not carry
// it.
#include "curve/hashing/secp256k1.h"

#include "group/weierstrass.h"
#include "group/weierstrass/map.h"
#include "module/hasher_exports.h"

void COLD_EXPORT(_initialize)(void) {
  group_init();
  map_init();
}
