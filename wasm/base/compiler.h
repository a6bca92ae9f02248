// Attributes and assertions shared by every layer.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define INLINE static inline __attribute__((always_inline))
#define OVERLOADED INLINE __attribute__((overloadable))
// Kernels stay calls: it keeps modules small, and lets an engine swap in optimised code mid-run.
#define KERNEL static __attribute__((noinline, unused))
// Compiled for size: for code that takes a negligible share of any call.
#define SMALL __attribute__((minsize))
// Set-up code.
#define COLD static SMALL __attribute__((unused))

#define UNROLL _Pragma("clang loop unroll(full)")
#define NO_UNROLL _Pragma("clang loop unroll(disable)")

#ifdef __wasm__
#define EXPORT(name) __attribute__((export_name(#name))) name
#else
#define EXPORT(name) __attribute__((visibility("default"))) name
#endif
// Inlined code is compiled as its caller is, so an export of COLD code must be small itself.
#define COLD_EXPORT(name) SMALL EXPORT(name)

// Marks an enum, or a struct of words, that TypeScript shares. scripts/boundary.mjs generates the
// other side from these and from the exports.
#define BOUNDARY

// Checked builds trap on a broken limb bound or precondition. They are not constant time.
#ifdef SPLITBASE_CHECKED
#define CHECKED true
#else
#define CHECKED false
#endif
#define CHECK(condition) ((CHECKED && !(condition)) ? __builtin_trap() : (void)0)

#define DIVIDE_UP(a, b) (((a) + (b) - 1) / (b))
#define ROUND_UP(a, b) (DIVIDE_UP(a, b) * (b))

INLINE uint32_t min32(uint32_t a, uint32_t b) { return a < b ? a : b; }
INLINE uint32_t max32(uint32_t a, uint32_t b) { return a > b ? a : b; }
INLINE uint32_t bit_length_vartime(uint32_t x) { return x ? 32 - (uint32_t)__builtin_clz(x) : 0; }
