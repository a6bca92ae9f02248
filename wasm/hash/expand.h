// expand_message_xmd (RFC 9380, section 5.3.1). The message is absorbed between its two halves, so
// it may have any length. The tag and the lengths are public.
#pragma once

#include "hash/sha2.h"

enum BOUNDARY { MAX_TAG_BYTES = 255, MAX_EXPANDED_BYTES = 256 };

KERNEL void expand_start(sha2 *h, uint32_t digest_bytes) {
  static const uint8_t ZEROS[SHA2_MAX_BLOCK];
  sha2_start(h, digest_bytes);
  sha2_absorb(h, ZEROS, h->block_bytes);
}

// Every hash ends with a counter, the tag and the tag's length.
KERNEL void finish_with_tag(sha2 *h, sha2_digest *digest, uint8_t counter, const uint8_t *tag,
                            uint8_t tag_length) {
  sha2_absorb(h, &counter, 1);
  sha2_absorb(h, tag, tag_length);
  sha2_absorb(h, &tag_length, 1);
  sha2_finish(h, 1, digest);
}

KERNEL void expand_finish(uint8_t *out, uint32_t length, sha2 *h, const uint8_t *tag,
                          uint8_t tag_length) {
  const uint8_t length_bytes[2] = {(uint8_t)(length >> 8), (uint8_t)length};
  const uint32_t size = h->digest_bytes;
  sha2_digest first, block;
  sha2_absorb(h, length_bytes, 2);
  finish_with_tag(h, &first, 0, tag, tag_length);
  bytes_zero(block, size);
  for (uint32_t done = 0, counter = 1; done < length; done += size, counter++) {
    NO_UNROLL
    for (uint32_t i = 0; i < size; i++) block[i] ^= first[i];
    sha2_start(h, size);
    sha2_absorb(h, block, size);
    finish_with_tag(h, &block, (uint8_t)counter, tag, tag_length);
    bytes_copy(out + done, block, min32(size, length - done));
  }
}
