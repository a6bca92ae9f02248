// Hashing to P-384 (RFC 9380, section 8.3). group.h says what each macro means.
#pragma once

#include "curve/p384.h"

#define MAP_Z (-12)
