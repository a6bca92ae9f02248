// The three lifetimes of memory on the heap: working memory within a call, blocks that are kept
// between calls, and arrays that are cut from either.
#pragma once

#include "base/allocator.h"
#include "base/bytes.h"

KERNEL void heap_wipe_and_free(void *memory, uint32_t bytes) {
  if (memory) bytes_wipe(memory, bytes);
  heap_free(memory);
}

// Working memory within a call, given back in reverse order. It is listed here so that it can still
// be wiped after the engine's own stack overflow has cut the call short.
#define MAX_BORROWED 8u

static struct {
  void *memory;
  uint32_t bytes;
} borrowed[MAX_BORROWED];
static uint32_t borrowed_count;

// Returns NULL when memory has run out.
KERNEL void *heap_borrow(uint32_t bytes) {
  void *memory = borrowed_count < MAX_BORROWED ? heap_allocate(bytes) : NULL;
  if (!memory) return NULL;
  borrowed[borrowed_count].bytes = bytes;
  return borrowed[borrowed_count++].memory = memory;
}

KERNEL void heap_give_back(void *memory) {
  if (!memory) return;
  CHECK(memory == borrowed[borrowed_count - 1].memory);
  heap_wipe_and_free(memory, borrowed[borrowed_count - 1].bytes);
  borrowed_count--;
  borrowed[borrowed_count].memory = NULL, borrowed[borrowed_count].bytes = 0;
}

INLINE void heap_give_back_all(void) {
  while (borrowed_count) heap_give_back(borrowed[borrowed_count - 1].memory);
}

// For any call that uses no table. A product of two powers modulo p, with the longest exponents,
// needs the most: about 560 KB. The longest message that is not streamed takes 256 KiB.
#define ARGUMENT_HEADROOM (640u << 10)

// For blocks that outlive a call. It refuses one that would leave too little for the working
// memory of this or any earlier block, so a full heap never stops an existing table from working.
COLD void *heap_allocate_lasting(uint32_t bytes, uint32_t working_bytes) {
  static uint32_t headroom;
  uint32_t wanted = max32(headroom, working_bytes + ARGUMENT_HEADROOM);
  void *block = heap_allocate(bytes), *spare = block ? heap_allocate(wanted) : NULL;
  heap_free(spare);
  if (!spare) {
    heap_free(block);
    return NULL;
  }
  headroom = wanted;
  return block;
}

// Cuts one allocation into arrays. With no memory it only adds up their sizes.
typedef struct {
  uint8_t *memory;
  uint32_t bytes;
} arena;

INLINE void *arena_take(arena *a, uint32_t count, size_t size) {
  uint8_t *start = a->memory ? a->memory + a->bytes : NULL;
  a->bytes += ROUND_UP(count * (uint32_t)size, HEAP_GRANULE);
  return start;
}

// Takes a block of the measured size, or NULL, and rewinds so that the same calls return the
// arrays.
INLINE bool arena_place(arena *a, void *memory) {
  *a = (arena){memory, 0};
  return memory;
}
