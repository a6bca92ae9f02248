// edwards25519 (RFC 8032). field.h and group.h say what each macro means.
#pragma once

// p = 2^255 - 19
#define FIELD_PRIME                                                                                \
  {0x7fffffff, 0xffffffff, 0xffffffff, 0xffffffff, 0xffffffff, 0xffffffff, 0xffffffff, 0xffffffed}
#define FIELD_BITS 255
#define PRIME_25519
#define STORED_SCALE_BITS 0

#define GROUP_SHAPE "group/edwards/shape.h"
#define CURVE_D                                                                                    \
  {0x52036cee, 0x2b6ffe73, 0x8cc74079, 0x7779e898, 0x00700a4d, 0x4141d8ab, 0x75eb4dca, 0x135978a3}
#define CURVE_GX                                                                                   \
  {0x216936d3, 0xcd6e53fe, 0xc0a4e231, 0xfdd6dc5c, 0x692cc760, 0x9525a7b2, 0xc9562d60, 0x8f25d51a}
#define CURVE_GY                                                                                   \
  {0x66666666, 0x66666666, 0x66666666, 0x66666666, 0x66666666, 0x66666666, 0x66666666, 0x66666658}
#define CURVE_ORDER                                                                                \
  {0x10000000, 0x00000000, 0x00000000, 0x00000000, 0x14def9de, 0xa2f79cd6, 0x5812631a, 0x5cf5d3ed}
#define ROOT_OF_MINUS_ONE                                                                          \
  {0x2b832480, 0x4fc1df0b, 0x2b4d0099, 0x3dfbd7a7, 0x2f431806, 0xad2fe478, 0xc4ee1b27, 0x4a0ea0b0}

// curve25519, v^2 = u^3 + A u^2 + u, is the same curve in Montgomery form (RFC 7748).
#define MONTGOMERY_A 486662

#define HAS_FUSED_MODULE 1
#define STACK_BYTES 6144
