// Exports through which JavaScript passes arguments, holds memory and wipes secrets.
#pragma once

#include "base/fused.h"
#include "base/heap.h"
#include "base/status.h"

enum BOUNDARY { SCRATCH_BYTES = 49152 };

static _Alignas(64) uint8_t scratch_memory[SCRATCH_BYTES];

uint8_t *EXPORT(scratch)(void) { return scratch_memory; }

// These two return NULL when memory has run out.
void *EXPORT(allocate)(uint32_t bytes) { return heap_allocate(bytes); }
void *COLD_EXPORT(allocate_lasting)(uint32_t bytes) { return heap_allocate_lasting(bytes, 0); }
void EXPORT(release)(void *memory, uint32_t bytes) { heap_wipe_and_free(memory, bytes); }

typedef enum BOUNDARY { PORTABLE_ARITHMETIC, FUSED_ARITHMETIC, UNFUSED_PRODUCT } arithmetic_status;

// What the module was built for, or that a kernel has stopped a call (base/fused.h).
arithmetic_status EXPORT(arithmetic)(void) {
  if (!FUSED) return PORTABLE_ARITHMETIC;
  return has_met_unfused_product ? UNFUSED_PRODUCT : FUSED_ARITHMETIC;
}

// An export that runs a protocol returns through this, so that the protocol can fail at any point.
INLINE status giving_memory_back(status result) {
  heap_give_back_all();
  return result;
}

// Ends every public call. It clears the whole C stack, which is small and traps when it
// overflows, so no estimate of the depth can be wrong.
void EXPORT(wipe)(uint32_t scratch_used) {
  bytes_wipe(scratch_memory, min32(scratch_used, SCRATCH_BYTES));
  heap_give_back_all();
#ifdef __wasm__
  extern uint8_t __stack_low, __stack_high;
  bytes_wipe(&__stack_low, (uint32_t)((uintptr_t)&__stack_high - (uintptr_t)&__stack_low));
  // An exception thrown through the module, such as the engine's own stack overflow, skips the
  // code that restores the stack pointer.
  __asm__ volatile(".globaltype __stack_pointer, i32\nlocal.get %0\nglobal.set __stack_pointer"
                   :
                   : "r"(&__stack_high));
#endif
}
