// The long computations of the tests on p itself, which is public.
#pragma once

#include "group/modp.h"

#define SMALL_FACTOR_BOUND (1u << 16)
#define SIEVE_BYTES (SMALL_FACTOR_BOUND / 2)

// Whether p, of at least four words, has a prime factor below the bound: whether the product of
// all those primes has no inverse. `sieve` is scratch, in which byte i stands for 2i + 1.
KERNEL bool has_small_factor_vartime(uint8_t *sieve) {
  // Primes are gathered in `run`, which stays a word shorter than p, and so below it.
  uint32_t run[RING_MAX_WORDS], used = 1;
  element product;
  element_set_identity(&product);
  words_set(run, 1, modp.modulus.words);
  bytes_zero(sieve, SIEVE_BYTES);
  for (uint32_t i = 1; i < SIEVE_BYTES; i++) {
    if (sieve[i]) continue;
    uint32_t prime = 2 * i + 1;
    for (uint32_t j = prime * prime / 2; j < SIEVE_BYTES; j += prime) sieve[j] = 1;
    run[used] = words_scale(run, prime, 0, used);
    if (run[used]) used++;
    if (used < modp.modulus.words - 1) continue;
    element_add_entry_vartime(&product, (const uint8_t *)run, false);
    words_set(run, 1, modp.modulus.words);
    used = 1;
  }
  element_add_entry_vartime(&product, (const uint8_t *)run, false);
  return !element_invert(&product);
}

// r = a b - c
KERNEL void lucas_step(element *r, const element *a, const element *b, const uint32_t *c) {
  uint32_t words[RING_MAX_WORDS];
  element_add(r, a, b);
  entries_from_elements((uint8_t *)words, r, 1);
  ring_subtract(&modp.modulus, words, words, c);
  element_from_entry(r, (const uint8_t *)words, 0);
}

// Terms k and k + 1 of the sequence V(0) = 2, V(1) = first, V(i + 1) = first V(i) - V(i - 1), by
// V(2i) = V(i)^2 - 2 and V(2i + 1) = V(i) V(i + 1) - first. Both 2 and `first` are below p.
KERNEL void lucas_terms_vartime(element terms[2], uint32_t first, const uint32_t *k) {
  const uint32_t count = modp.modulus.words;
  uint32_t start[2][RING_MAX_WORDS];
  for (uint32_t i = 0; i < 2; i++) {
    words_set(start[i], i ? first : 2, count);
    element_from_entry(&terms[i], (const uint8_t *)start[i], 0);
  }
  for (uint32_t position = words_bit_length_vartime(k, count); position--;) {
    uint32_t bit = words_bits(k, count, position, 1);
    lucas_step(&terms[!bit], &terms[0], &terms[1], start[1]);
    lucas_step(&terms[bit], &terms[bit], &terms[bit], start[0]);
  }
}
