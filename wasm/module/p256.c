// ECDSA and ECDH on P-256.
#include "curve/p256.h"

#include "group/weierstrass.h"
#include "module/ecdsa_exports.h"

void COLD_EXPORT(_initialize)(void) { group_init(); }
