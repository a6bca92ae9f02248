// Hashing to secp256k1 (RFC 9380, section 8.7). group.h says what each macro means.
#pragma once

#include "curve/secp256k1.h"

#define MAP_Z (-11)
#define MAP_A                                                                                      \
  {0x3f8731ab, 0xdd661adc, 0xa08a5558, 0xf0f5d272, 0xe953d363, 0xcb6f0e5d, 0x405447c0, 0x1a444533}
#define MAP_B 1771
// Appendix E.1 gives the denominator of x as (x - k)^2, so this k is -k_(2,1) / 2.
#define ISOGENY_KERNEL_X                                                                           \
  {0x89291c84, 0xde3e11f1, 0x041da695, 0x7255eed5, 0xfc964a4d, 0xf050df22, 0x1d6ad4ce, 0x6ab9c5a5}
