// The back end of field.h that this module is built with.
#pragma once

#include "field/sparse.h"
