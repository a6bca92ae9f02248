// Constant-time powers modulo a number of a few words.
//
// At that size a product is so short that the processor mostly waits for the one before. Going from
// the low bit up takes more products than windows do, but the squares never wait for the others,
// and there is no table to build or scan.
#pragma once

#include "field/ring.h"

#define SHORT_MAX_WORDS 4

// r = r a / radix, as ring_montgomery gives it, for a count that is known when compiling.
INLINE void short_multiply(const ring *m, uint32_t *r, const uint32_t *a, uint32_t n) {
  uint32_t sum[SHORT_MAX_WORDS] = {0}, top = 0;
  UNROLL
  for (uint32_t i = 0; i < n; i++) top = montgomery_row(m, sum, top, a[i], r, n);
  const mask borrowed = words_subtract(r, sum, m->modulus, n);
  words_select(r, sum, barrier(borrowed + top), n);
}

// r = a^k, for k below 2^bits. The modulus has n words, and has been through ring_init.
INLINE void power_of_words(const ring *m, uint32_t *r, const uint32_t *a, const uint32_t *k,
                           uint32_t bits, uint32_t n) {
  uint32_t power[SHORT_MAX_WORDS], square[SHORT_MAX_WORDS], factor[SHORT_MAX_WORDS];
  ring_to_montgomery(m, r, a);
  words_copy(square, r, n);
  words_copy(power, m->radix, n);
  NO_UNROLL
  for (uint32_t i = 0; i < bits; i++) {
    words_copy(factor, m->radix, n);
    words_select(factor, square, mask_from_bit(k[i / 32] >> i % 32 & 1), n);
    short_multiply(m, power, factor, n);
    short_multiply(m, square, square, n);
  }
  words_copy(r, power, n);
  ring_montgomery(m, r, r, (const uint32_t[SHORT_MAX_WORDS]){1});
}

KERNEL void ring_short_power(const ring *m, uint32_t *r, const uint32_t *a, const uint32_t *k,
                             uint32_t bits) {
  switch (m->words) {
  case 1: return power_of_words(m, r, a, k, bits, 1);
  case 2: return power_of_words(m, r, a, k, bits, 2);
  case 3: return power_of_words(m, r, a, k, bits, 3);
  default: return power_of_words(m, r, a, k, bits, 4);
  }
}
