// NIST P-384 (SP 800-186). field.h and group.h say what each macro means.
#pragma once

// p = 2^384 - 2^128 - 2^96 + 2^32 - 1
#define FIELD_PRIME                                                                                \
  {0xffffffff, 0xffffffff, 0xffffffff, 0xffffffff, 0xffffffff, 0xffffffff,                         \
   0xffffffff, 0xfffffffe, 0xffffffff, 0x00000000, 0x00000000, 0xffffffff}
#define FIELD_BITS 384
#define PRIME_P384
#define STORED_SCALE_BITS 392

#define GROUP_SHAPE "group/weierstrass/shape.h"
#define CURVE_A (-3)
#define CURVE_B                                                                                    \
  {0xb3312fa7, 0xe23ee7e4, 0x988e056b, 0xe3f82d19, 0x181d9c6e, 0xfe814112,                         \
   0x0314088f, 0x5013875a, 0xc656398d, 0x8a2ed19d, 0x2a85c8ed, 0xd3ec2aef}
#define CURVE_GX                                                                                   \
  {0xaa87ca22, 0xbe8b0537, 0x8eb1c71e, 0xf320ad74, 0x6e1d3b62, 0x8ba79b98,                         \
   0x59f741e0, 0x82542a38, 0x5502f25d, 0xbf55296c, 0x3a545e38, 0x72760ab7}
#define CURVE_GY                                                                                   \
  {0x3617de4a, 0x96262c6f, 0x5d9e98bf, 0x9292dc29, 0xf8f41dbd, 0x289a147c,                         \
   0xe9da3113, 0xb5f0b8c0, 0x0a60b1ce, 0x1d7e819d, 0x7a431d7c, 0x90ea0e5f}
#define CURVE_ORDER                                                                                \
  {0xffffffff, 0xffffffff, 0xffffffff, 0xffffffff, 0xffffffff, 0xffffffff,                         \
   0xc7634d81, 0xf4372ddf, 0x581a0db2, 0x48b0a77a, 0xecec196a, 0xccc52973}
#define GROUP_HAS_ENDOMORPHISM 0

#define HAS_FUSED_MODULE 1
#define STACK_BYTES 10240
