// What field.h needs to know of the fused back end, and each prime's limbs.
//
//   FIELD_LIMBS, FIELD_SPAN  limb k starts at bit ceil(k FIELD_SPAN / FIELD_LIMBS). The top limb
//                            ends at bit FIELD_BITS.
//   FIELD_EXCESS             2^FIELD_BITS - p, as a part for each limb, with none for limb 1
//   FIELD_REDUCTION          which of product.h's three reductions suits p
//
// An element is the sum of its limbs, which are doubles of either sign. A limb keeps its place
// value: one that starts at bit 43 is a multiple of 2^43, which is its unit. So limbs may differ in
// width, and nothing is ever shifted. With a scale, all place values are divided by it, which
// spares Montgomery's product its division.
//
// Here terms are counted in products: a product has one, and a reduced element up to
// FIELD_REDUCED_TERMS. With t terms, a limb of w bits is at most t (1 + 2^-8) 2^(w-1) units. An
// excess above 2^30 makes that t (5/4) 2^(w-1) for limb 0. Magnitudes and narrowness do not matter.
#pragma once

#include "base/vector.h"

#define FOLD_FACTOR 1
#define FOLD_DIGITS 2
#define MONTGOMERY 3

#if defined(PRIME_25519)
#define FIELD_LIMBS 6
#define FIELD_SPAN 255
#define FIELD_EXCESS {19}
#define FIELD_REDUCTION FOLD_FACTOR
#define FIELD_REDUCED_TERMS 2
#elif defined(PRIME_SECP256K1)
#define FIELD_LIMBS 6
#define FIELD_SPAN 256
#define FIELD_EXCESS {0x1p32 + 977}
#define FIELD_REDUCTION FOLD_DIGITS
#define FIELD_REDUCED_TERMS 4
#elif defined(PRIME_P256)
#define FIELD_LIMBS 6
#define FIELD_SPAN 264
#define FIELD_EXCESS {1, 0, -0x1p96, 0, -0x1p192, 0x1p224}
#define FIELD_REDUCTION MONTGOMERY
#define FIELD_REDUCED_TERMS 4
#elif defined(PRIME_P384)
#define FIELD_LIMBS 8
#define FIELD_SPAN 384
#define FIELD_EXCESS {1 - 0x1p32, 0, 0x1p96 + 0x1p128}
#define FIELD_REDUCTION FOLD_DIGITS
#define FIELD_REDUCED_TERMS 1
#elif defined(PRIME_P521)
#define FIELD_LIMBS 11
#define FIELD_SPAN 521
#define FIELD_EXCESS {1}
#define FIELD_REDUCTION FOLD_FACTOR
#define FIELD_REDUCED_TERMS 1
#else
#error "The fused back end has no limbs for this prime."
#endif

#define FIELD_SCALE_BITS (FIELD_REDUCTION == MONTGOMERY ? FIELD_SPAN : 0)
#define FIELD_VECTORS DIVIDE_UP(FIELD_LIMBS, 2)

// A lane past the top limb is 0.
typedef union {
  f64x2 limbs[FIELD_VECTORS];
  u32x4 vector[FIELD_VECTORS];
} fe;
