// The back end of field.h for a prime whose excess has few nonzero limbs. Every loop unrolls and
// the zero limbs of the excess fold away, so each prime gets its own code.
#pragma once

#include "field/choose.h"
#include "field/derived.h"
#include "field/sparse/limbs.h"
#include "field/sparse/multiply.h"
#include "field/sparse/pair.h"

INLINE void field_init(void) { derived_init(); }
