// What field.h needs to know of the sparse back end, and each prime's limbs.
//
//   FIELD_LIMBS, LIMB_BITS  how many limbs an element has, and how wide they are
//   FIELD_EXCESS            2^FIELD_BITS - p, in limbs
//   FIELD_MONTGOMERY        1 if products are reduced from the low end, which needs p = -1 mod B
//
// Limbs are signed, so a subtraction needs no bias. With B = 2^LIMB_BITS and P = 2^FIELD_BITS, the
// words of field.h mean:
//   reduced      limbs in [-B/32, B + B/32], value in (-P/2, 3P/2)
//   magnitude m  limbs at most m (B + B/16) in size, value at most 2mP in size
//   narrow       no two limbs differ by 2^31 or more
#pragma once

#include "base/vector.h"

#if defined(PRIME_25519)
#define FIELD_LIMBS 9
#define LIMB_BITS 29
#define FIELD_EXCESS {19}
#define FIELD_MONTGOMERY 0
#elif defined(PRIME_SECP256K1)
#define FIELD_LIMBS 9
#define LIMB_BITS 29
#define FIELD_EXCESS {977, 1 << 3}
#define FIELD_MONTGOMERY 0
#elif defined(PRIME_P256)
#define FIELD_LIMBS 9
#define LIMB_BITS 29
#define FIELD_EXCESS {1, 0, 0, -(1 << 9), 0, 0, -(1 << 18), 1 << 21}
#define FIELD_MONTGOMERY 1
#elif defined(PRIME_P384)
#define FIELD_LIMBS 14
#define LIMB_BITS 28
#define FIELD_EXCESS {1, -(1 << 4), 0, 1 << 12, 1 << 16}
#define FIELD_MONTGOMERY 1
#elif defined(PRIME_P521)
#define FIELD_LIMBS 19
#define LIMB_BITS 28
#define FIELD_EXCESS {1}
#define FIELD_MONTGOMERY 1
#else
#error "The sparse back end has no limbs for this prime."
#endif

#define FIELD_SCALE_BITS (FIELD_MONTGOMERY ? FIELD_LIMBS * LIMB_BITS : 0)
#define FIELD_REDUCED_TERMS 1
#define FIELD_VECTORS DIVIDE_UP(FIELD_LIMBS, 4)

// Lanes past the top limb hold junk that never reaches a limb.
typedef union {
  int32_t limb[4 * FIELD_VECTORS];
  u32x4 vector[FIELD_VECTORS];
} fe;
