// secp256k1 (SEC 2), with ECDSA and BIP-340.
#include "curve/secp256k1.h"

#include "group/weierstrass.h"
#include "module/ecdsa_exports.h"
#include "module/schnorr_exports.h"
#include "scheme/bip340.h"

void COLD_EXPORT(_initialize)(void) {
  group_init();
  bip340_init();
}
