// No curve, but configured like one: the integers modulo an odd p that is chosen at run time.
#pragma once

#define FIELD_BITS 0
#define GROUP_SHAPE "group/modp/shape.h"

#define HAS_FUSED_MODULE 1
#define STACK_BYTES 131072
#define FUSED_STACK_BYTES 36864
