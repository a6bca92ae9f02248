// Products modulo any odd p of up to 16,384 bits, by Barrett reduction on limbs held in doubles.
// Barrett's three convolutions cost what Montgomery's do, need no conversion, and have no serial
// quotient digit. wide/limbs.h describes a value, and each back end supplies the rest:
//
//   WIDE_ROOM         the doubles that any value needs
//   wide_modulus      has a `wide_shape shape`, and holds no pointer
//   wide_init         takes floor(2^(2 bits + 64) / p), and may overwrite it
//   wide_from_words   writes `limbs` limbs of a natural number
//   wide_multiply     gives a product of at most 0.6 p in size. It may overlap its operands.
#pragma once

#ifdef SPLITBASE_FUSED
#include "field/wide/fused.h"
#else
#include "field/wide/portable.h"
#endif
