// Sliding-window digits of a public scalar.
#pragma once

#include "base/bytes.h"
#include "base/words.h"

// Writes bits + 1 digits of the scalar or its negative, low first. Each nonzero digit is odd and
// followed by width - 1 zeros. Signed digits (the width-w NAF) are below 2^(width - 1) in size,
// unsigned ones below 2^width.
KERNEL void window_digits_vartime(int32_t *digits, const uint32_t *scalar, uint32_t bits,
                                  uint32_t width, bool is_signed, bool is_negated) {
  uint32_t words = WORDS_FOR_BITS(bits), carry = 0;
  CHECK(width && width < 32);
  bytes_zero(digits, 4 * (bits + 1));
  for (uint32_t i = 0; i <= bits;) {
    // Bits equal to the carry give zero digits. They are skipped by counting, as far as leaves a
    // whole window in view, so that the branch below is rare.
    const uint32_t ahead = words_bits(scalar, words, i, 32);
    const uint32_t zeros = (uint32_t)__builtin_ctz((ahead ^ (0 - carry)) | 1u << (32 - width));
    const uint32_t window = (ahead >> zeros) % (1u << width) + carry;
    i += zeros;
    if (window % 2 == 0 || i > bits) continue;
    carry = is_signed ? window >> (width - 1) : 0;
    digits[i] = (int32_t)(is_negated ? (carry << width) - window : window - (carry << width));
    i += width;
  }
}
