// ECDSA and ECDH on P-521.
#include "curve/p521.h"

#include "group/weierstrass.h"
#include "module/ecdsa_exports.h"

void COLD_EXPORT(_initialize)(void) { group_init(); }
