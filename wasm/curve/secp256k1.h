// secp256k1 (SEC 2). field.h and group.h say what each macro means.
#pragma once

// p = 2^256 - 2^32 - 977
#define FIELD_PRIME                                                                                \
  {0xffffffff, 0xffffffff, 0xffffffff, 0xffffffff, 0xffffffff, 0xffffffff, 0xfffffffe, 0xfffffc2f}
#define FIELD_BITS 256
#define PRIME_SECP256K1
#define STORED_SCALE_BITS 0

#define GROUP_SHAPE "group/weierstrass/shape.h"
#define CURVE_A 0
#define CURVE_B {[7] = 7}
#define CURVE_GX                                                                                   \
  {0x79be667e, 0xf9dcbbac, 0x55a06295, 0xce870b07, 0x029bfcdb, 0x2dce28d9, 0x59f2815b, 0x16f81798}
#define CURVE_GY                                                                                   \
  {0x483ada77, 0x26a3c465, 0x5da4fbfc, 0x0e1108a8, 0xfd17b448, 0xa6855419, 0x9c47d08f, 0xfb10d4b8}
#define CURVE_ORDER                                                                                \
  {0xffffffff, 0xffffffff, 0xffffffff, 0xfffffffe, 0xbaaedce6, 0xaf48a03b, 0xbfd25e8c, 0xd0364141}

#define GROUP_HAS_ENDOMORPHISM 1
// A cube root of 1 modulo p.
#define CURVE_BETA                                                                                 \
  {0x7ae96a2b, 0x657c0710, 0x6e64479e, 0xac3434e9, 0x9cf04975, 0x12f58995, 0xc1396c28, 0x719501ee}
// A short basis of the pairs with a + b lambda = 0 modulo n. b1 is negative, modulo 2^256, and
// b2 = a1.
#define GLV_A1                                                                                     \
  {0x00000000, 0x00000000, 0x00000000, 0x00000000, 0x3086d221, 0xa7d46bcd, 0xe86c90e4, 0x9284eb15}
#define GLV_B1                                                                                     \
  {0xffffffff, 0xffffffff, 0xffffffff, 0xffffffff, 0x1bbc8129, 0xfef177d7, 0x90ab8056, 0xf5401b3d}
#define GLV_A2                                                                                     \
  {0x00000000, 0x00000000, 0x00000000, 0x00000001, 0x14ca50f7, 0xa8e2f3f6, 0x57c1108d, 0x9d44cfd8}
#define GLV_B2 GLV_A1
// 2^384 b2 / n and -2^384 b1 / n, rounded.
#define GLV_RECIPROCAL_1                                                                           \
  {0x3086d221, 0xa7d46bcd, 0xe86c90e4, 0x9284eb15, 0x3daa8a14, 0x71e8ca7f, 0xe893209a, 0x45dbb031}
#define GLV_RECIPROCAL_2                                                                           \
  {0xe4437ed6, 0x010e8828, 0x6f547fa9, 0x0abfe4c4, 0x221208ac, 0x9df506c6, 0x1571b4ae, 0x8ac47f71}

#define HAS_FUSED_MODULE 1
#define STACK_BYTES 8192
