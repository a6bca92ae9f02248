// ECDSA and ECDH on P-384.
#include "curve/p384.h"

#include "group/weierstrass.h"
#include "module/ecdsa_exports.h"

void COLD_EXPORT(_initialize)(void) { group_init(); }
