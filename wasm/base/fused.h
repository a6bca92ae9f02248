// The multiply-add of a fused module, which is one built with relaxed SIMD. That extension lets an
// engine round a b + c once (fusing it) or twice. ts/runtime/fusing.ts gives a fused module only to
// an engine that fuses, but an engine has several compilers, and the probe meets only one of them.
#pragma once

#include "base/vector.h"

#ifdef SPLITBASE_FUSED
#define FUSED true
#else
#define FUSED false
#endif

// a b + c. A portable module rounds twice.
INLINE f64x2 multiply_add(f64x2 a, f64x2 b, f64x2 c) {
#if !defined(SPLITBASE_FUSED)
  return a * b + c;
#elif defined(__wasm__)
  return __builtin_wasm_relaxed_madd_f64x2(a, b, c);
#else
  return __builtin_elementwise_fma(a, b, c);
#endif
}

static volatile bool has_met_unfused_product;

// Ends the call with a trap, so that it has no result or verdict. The flag tells JavaScript why.
KERNEL __attribute__((noreturn, cold)) void stop_unfused(void) {
  has_met_unfused_product = true;
  __builtin_trap();
}

// An engine compiles each function by itself, so every function that is right only if
// multiply_add rounds once must call this. A running function may also pass to another compiler at
// the top of a loop, so one with loops calls it in each turn, or both before and after them.
//
// With x = 2^27 + 1, x^2 = 2^54 + 2^28 + 1, whose last bit a rounded product loses. The operands
// are volatile, or a compiler would do the sum itself.
INLINE void require_fusing(void) {
  static const volatile f64x2 x = {0x1p27 + 1, 0x1p27 + 1};
  static const volatile f64x2 minus_rounded_square = {-0x1p54 - 0x1p28, -0x1p54 - 0x1p28};
  const f64x2 factor = x;
  if (!((u32x4)multiply_add(factor, factor, minus_rounded_square))[1]) stop_unfused();
}
