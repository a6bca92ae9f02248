// The back end of group.h for a prime-order Weierstrass curve.
#pragma once

#include "field/back_end.h"
#include "group/weierstrass/batch.h"
#include "group/weierstrass/chain.h"
#include "group/weierstrass/codec.h"
#include "group/weierstrass/multiples.h"
#include "group/weierstrass/points.h"
#include "group/weierstrass/vartime.h"
