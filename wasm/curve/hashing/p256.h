// Hashing to P-256 (RFC 9380, section 8.2). group.h says what each macro means.
#pragma once

#include "curve/p256.h"

#define MAP_Z (-10)
