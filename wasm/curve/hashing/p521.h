// Hashing to P-521 (RFC 9380, section 8.4). group.h says what each macro means.
#pragma once

#include "curve/p521.h"

#define MAP_Z (-4)
