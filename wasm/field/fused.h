// The back end of field.h for a fused module: limbs are doubles, and a fused multiply-add gives
// both halves of their products. fused/product.h states the method.
#pragma once

#include "field/choose.h"
#include "field/derived.h"
#include "field/fused/limbs.h"
#include "field/fused/product.h"

COLD void field_init(void) {
  limbs_init();
  columns_init();
  derived_init();
}
