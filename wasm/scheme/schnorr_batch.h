// Verifying many Schnorr signatures with one sum for each group of them.
//
// Signature i is valid if its error E_i = R_i + e_i A_i - s_i G vanishes. A group is accepted if
// the sum of z_i E_i does, for 128-bit z_i that are hashed from everything in the group. So errors
// cannot be made to cancel, except by luck of 2^-128 a try.
//
// If the sum S fails, a second, T = the sum of (i + 1) z_i E_i, finds a lone bad signature j from
// T = (j + 1) S (Law and Matt, "Finding Invalid Signatures in Pairing-Based Batches"). That
// equation is itself such a check of all the others. With more bad ones, each is verified alone.
#pragma once

#include "scheme/schnorr.h"

#define MAX_GROUP 64u // larger groups save little more, and make a bad signature cost more
#define MIN_GROUP 3u
#define MIN_SEARCHED_GROUP 8u

typedef struct {
  const table *generator;
  const uint8_t *keys, *signatures;
  messages *messages;
  bool zip215;
  uint8_t *statuses;
} schnorr_batch;

typedef struct {
  element commitment;
  scalar challenge, s, z;
  uint32_t item, key;
} schnorr_claim;

// Equal keys are read once, and their terms merged.
typedef struct {
  schnorr_claim claims[MAX_GROUP];
  element keys[MAX_GROUP];
  schnorr_point points[2 * MAX_GROUP]; // the claims', and then the keys'
  scalar scalars[2 * MAX_GROUP + 1];
  public_multiple multiples[2 * MAX_GROUP + 1];
  uint32_t count, key_count;
} schnorr_group;

INLINE bool is_an_answer(status s) { return s == OK || s == REJECTED; }

KERNEL status verify_alone_vartime(const schnorr_batch *b, uint32_t i) {
  status result = schnorr_verify_vartime(b->generator, NULL, b->keys + i * SCHNORR_KEY_BYTES,
                                         b->signatures + i * SCHNORR_SIGNATURE_BYTES, b->messages,
                                         i, b->zip215);
  b->statuses[i] = (uint8_t)result;
  return is_an_answer(result) ? OK : result;
}

// The same for an item whose parts have been read.
KERNEL status verify_claim_vartime(const schnorr_batch *b, const schnorr_group *g, uint32_t i) {
  const schnorr_claim *c = &g->claims[i];
  status result =
      schnorr_equation_vartime(b->generator, &c->commitment, &g->keys[c->key], c->challenge, c->s);
  b->statuses[c->item] = (uint8_t)result;
  return is_an_answer(result) ? OK : result;
}

KERNEL uint32_t key_number_vartime(schnorr_group *g, schnorr_point *keys, const uint8_t *bytes) {
  uint32_t number = 0;
  while (number < g->key_count &&
         !bytes_equal_vartime(keys[number].bytes, bytes, SCHNORR_KEY_BYTES))
    number++;
  if (number == g->key_count)
    keys[g->key_count++] = (schnorr_point){&g->keys[number], bytes, true, false};
  return number;
}

// Makes a claim of each item whose parts can be read, and rejects the rest.
KERNEL status read_group_vartime(schnorr_group *g, const schnorr_batch *b, uint32_t first,
                                 uint32_t end) {
  schnorr_point *keys = g->points + MAX_GROUP;
  g->count = g->key_count = 0;
  for (uint32_t i = first; i < end; i++) {
    const uint8_t *key = b->keys + i * SCHNORR_KEY_BYTES,
                  *signature = b->signatures + i * SCHNORR_SIGNATURE_BYTES;
    schnorr_claim *c = &g->claims[g->count];
    status result =
        schnorr_read_scalars_vartime(c->challenge, c->s, key, signature, b->messages, i);
    if (!is_an_answer(result)) return result;
    b->statuses[i] = REJECTED;
    if (result != OK) continue;
    c->item = i, c->key = key_number_vartime(g, keys, key);
    g->points[g->count++] = (schnorr_point){&c->commitment, signature, false, false};
  }
  for (uint32_t i = 0; i < g->count; i += 2)
    schnorr_read_points_vartime(g->points + i, min32(2, g->count - i), b->zip215);
  for (uint32_t i = 0; i < g->key_count; i += 2)
    schnorr_read_points_vartime(keys + i, min32(2, g->key_count - i), b->zip215);

  uint32_t kept = 0;
  for (uint32_t i = 0; i < g->count; i++)
    if (g->points[i].found && keys[g->claims[i].key].found && kept++ != i)
      bytes_copy(&g->claims[kept - 1], &g->claims[i], sizeof(schnorr_claim));
  g->count = kept;
  return OK;
}

// A challenge is already a hash of R, the key and the message, so with s it binds all of a claim.
KERNEL void choose_coefficients(schnorr_group *g) {
  sha2 h;
  sha2_digest seed, block;
  sha2_start(&h, sizeof seed);
  for (const schnorr_claim *c = g->claims; c < g->claims + g->count; c++) {
    sha2_absorb(&h, c->challenge, sizeof(scalar));
    sha2_absorb(&h, c->s, sizeof(scalar));
  }
  sha2_finish(&h, 1, &seed);
  for (uint32_t i = 0; i < g->count; i++) {
    if (i % 4 == 0) {
      sha2_start(&h, sizeof block);
      sha2_absorb(&h, seed, sizeof seed);
      sha2_absorb(&h, &i, sizeof i);
      sha2_finish(&h, 1, &block);
    }
    words_set(g->claims[i].z, 0, SCALAR_WORDS);
    bytes_copy(g->claims[i].z, block + 16 * (i % 4), 16);
  }
}

// S, or with `is_weighted` T.
KERNEL status sum_errors_vartime(element *r, schnorr_group *g, const table *generator,
                                 bool is_weighted) {
  const ring *n = group_order();
  scalar *of_keys = g->scalars + g->count, *of_generator = of_keys + g->key_count;
  bytes_zero(of_keys, (g->key_count + 1) * (uint32_t)sizeof(scalar));
  uint32_t count = 0;
  for (uint32_t i = 0; i < g->count; i++) {
    const schnorr_claim *c = &g->claims[i];
    scalar scaled, product;
    words_copy(g->scalars[i], c->z, SCALAR_WORDS);
    if (is_weighted) words_scale(g->scalars[i], i + 1, 0, SCALAR_WORDS);
    g->multiples[count++] = (public_multiple){NULL, &c->commitment, g->scalars[i]};
    ring_to_montgomery(n, scaled, g->scalars[i]);
    ring_montgomery(n, product, scaled, c->challenge);
    ring_add(n, of_keys[c->key], of_keys[c->key], product);
    ring_montgomery(n, product, scaled, c->s);
    ring_subtract(n, *of_generator, *of_generator, product);
  }
  // A key that could not be read has no claim left, and so the scalar 0.
  for (uint32_t i = 0; i < g->key_count; i++)
    if (!ring_is_zero(n, of_keys[i]))
      g->multiples[count++] = (public_multiple){NULL, &g->keys[i], of_keys[i]};
  g->multiples[count++] = (public_multiple){generator, NULL, *of_generator};
  return public_sum_vartime(r, g->multiples, count);
}

// Takes S, which does not vanish. `bad` is the lone bad claim, or the count if there are more.
KERNEL status find_lone_error_vartime(uint32_t *bad, schnorr_group *g, const table *generator,
                                      element *sum) {
  element rest;
  TRY(sum_errors_vartime(&rest, g, generator, true));
  element_negate_vartime(sum);
  for (*bad = 0; *bad < g->count; ++*bad) {
    element_add_vartime(&rest, &rest, sum);
    if (schnorr_vanishes_vartime(&rest)) break;
  }
  return OK;
}

// `is_settled` says whether the sums were enough, or the claims had to be verified alone.
KERNEL status verify_group_vartime(bool *is_settled, schnorr_group *g, const schnorr_batch *b) {
  element sum;
  uint32_t bad = g->count, checked = 0;
  choose_coefficients(g);
  TRY(sum_errors_vartime(&sum, g, b->generator, false));
  *is_settled = schnorr_vanishes_vartime(&sum);
  if (!*is_settled && g->count >= MIN_SEARCHED_GROUP) {
    // If two in a row are bad, the second sum would be wasted.
    do TRY(verify_claim_vartime(b, g, checked));
    while (b->statuses[g->claims[checked++].item] != OK && checked < 2);
    if (b->statuses[g->claims[checked - 1].item] == OK)
      TRY(find_lone_error_vartime(&bad, g, b->generator, &sum));
    *is_settled = bad < g->count;
  }
  for (uint32_t i = checked; i < g->count; i++) {
    if (!*is_settled)
      TRY(verify_claim_vartime(b, g, i));
    else if (i != bad)
      b->statuses[g->claims[i].item] = OK;
  }
  return OK;
}

// statuses[i] is OK for a valid signature. Items go alone until one is valid, so a batch of only
// bad ones wastes no sum. After a group with several bad ones, they go alone until a group's worth
// in a row are valid. The memory is borrowed until the export returns.
KERNEL status schnorr_verify_all_vartime(const schnorr_batch *b) {
  schnorr_group *g = NULL;
  uint32_t run = 0, wanted = 1; // of valid signatures in a row
  for (uint32_t next = 0, left; (left = b->messages->count - next);) {
    if (run < wanted || left < MIN_GROUP) {
      TRY(verify_alone_vartime(b, next));
      run = b->statuses[next++] == OK ? run + 1 : 0;
      continue;
    }
    if (!g && !(g = heap_borrow(sizeof *g))) return OUT_OF_MEMORY;
    uint32_t size = DIVIDE_UP(left, DIVIDE_UP(left, MAX_GROUP));
    TRY(read_group_vartime(g, b, next, next + size));
    bool is_settled;
    TRY(verify_group_vartime(&is_settled, g, b));
    if (!is_settled) run = 0, wanted = MAX_GROUP;
    next += size;
  }
  return OK;
}
