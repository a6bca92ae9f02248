// NIST P-521 (SP 800-186). field.h and group.h say what each macro means.
#pragma once

// p = 2^521 - 1
#define FIELD_PRIME                                                                                \
  {0x000001ff, 0xffffffff, 0xffffffff, 0xffffffff, 0xffffffff, 0xffffffff,                         \
   0xffffffff, 0xffffffff, 0xffffffff, 0xffffffff, 0xffffffff, 0xffffffff,                         \
   0xffffffff, 0xffffffff, 0xffffffff, 0xffffffff, 0xffffffff}
#define FIELD_BITS 521
#define PRIME_P521
#define STORED_SCALE_BITS 532

#define GROUP_SHAPE "group/weierstrass/shape.h"
#define CURVE_A (-3)
#define CURVE_B                                                                                    \
  {0x00000051, 0x953eb961, 0x8e1c9a1f, 0x929a21a0, 0xb68540ee, 0xa2da725b,                         \
   0x99b315f3, 0xb8b48991, 0x8ef109e1, 0x56193951, 0xec7e937b, 0x1652c0bd,                         \
   0x3bb1bf07, 0x3573df88, 0x3d2c34f1, 0xef451fd4, 0x6b503f00}
#define CURVE_GX                                                                                   \
  {0x000000c6, 0x858e06b7, 0x0404e9cd, 0x9e3ecb66, 0x2395b442, 0x9c648139,                         \
   0x053fb521, 0xf828af60, 0x6b4d3dba, 0xa14b5e77, 0xefe75928, 0xfe1dc127,                         \
   0xa2ffa8de, 0x3348b3c1, 0x856a429b, 0xf97e7e31, 0xc2e5bd66}
#define CURVE_GY                                                                                   \
  {0x00000118, 0x39296a78, 0x9a3bc004, 0x5c8a5fb4, 0x2c7d1bd9, 0x98f54449,                         \
   0x579b4468, 0x17afbd17, 0x273e662c, 0x97ee7299, 0x5ef42640, 0xc550b901,                         \
   0x3fad0761, 0x353c7086, 0xa272c240, 0x88be9476, 0x9fd16650}
#define CURVE_ORDER                                                                                \
  {0x000001ff, 0xffffffff, 0xffffffff, 0xffffffff, 0xffffffff, 0xffffffff,                         \
   0xffffffff, 0xffffffff, 0xfffffffa, 0x51868783, 0xbf2f966b, 0x7fcc0148,                         \
   0xf709a5d0, 0x3bb5c9b8, 0x899c47ae, 0xbb6fb71e, 0x91386409}
#define GROUP_HAS_ENDOMORPHISM 0

#define HAS_FUSED_MODULE 1
#define STACK_BYTES 12288
