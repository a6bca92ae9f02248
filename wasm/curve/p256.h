// NIST P-256 (SP 800-186). field.h and group.h say what each macro means.
#pragma once

// p = 2^256 - 2^224 + 2^192 + 2^96 - 1
#define FIELD_PRIME                                                                                \
  {0xffffffff, 0x00000001, 0x00000000, 0x00000000, 0x00000000, 0xffffffff, 0xffffffff, 0xffffffff}
#define FIELD_BITS 256
#define PRIME_P256
#define STORED_SCALE_BITS 261

#define GROUP_SHAPE "group/weierstrass/shape.h"
#define CURVE_A (-3)
#define CURVE_B                                                                                    \
  {0x5ac635d8, 0xaa3a93e7, 0xb3ebbd55, 0x769886bc, 0x651d06b0, 0xcc53b0f6, 0x3bce3c3e, 0x27d2604b}
#define CURVE_GX                                                                                   \
  {0x6b17d1f2, 0xe12c4247, 0xf8bce6e5, 0x63a440f2, 0x77037d81, 0x2deb33a0, 0xf4a13945, 0xd898c296}
#define CURVE_GY                                                                                   \
  {0x4fe342e2, 0xfe1a7f9b, 0x8ee7eb4a, 0x7c0f9e16, 0x2bce3357, 0x6b315ece, 0xcbb64068, 0x37bf51f5}
#define CURVE_ORDER                                                                                \
  {0xffffffff, 0x00000000, 0xffffffff, 0xffffffff, 0xbce6faad, 0xa7179e84, 0xf3b9cac2, 0xfc632551}
#define GROUP_HAS_ENDOMORPHISM 0

#define HAS_FUSED_MODULE 1
#define STACK_BYTES 8192
