// The back end of field.h that this module is built with.
#pragma once

#ifdef SPLITBASE_FUSED
#include "field/fused.h"
#else
#include "field/sparse.h"
#endif
