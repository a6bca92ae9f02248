// The back end of group.h for a complete twisted Edwards curve.
#pragma once

#include "field/back_end.h"
#include "group/edwards/codec.h"
#include "group/edwards/points.h"
