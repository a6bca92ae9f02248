// Verifying many ECDSA signatures, and recovering their keys (SEC 1, section 4.1.6). Both come to
// (a G + b P)/c for each item, and those sums run in lockstep. Each item is computed by itself, so
// none can affect another's answer.
#pragma once

#include "method/variable/lockstep.h"
#include "scheme/dsa_verify.h"

// Enough to share an inversion well, and few enough to stay in cache.
#define MAX_LANES 128u

typedef struct {
  element point; // P, which is affine
  scalar a, b, r;
  uint32_t item;
  term terms[TERMS_FOR_A_MULTIPLE];
  term_storage storage;
} ecdsa_claim;

// The items that have passed the cheap checks.
typedef struct {
  ecdsa_claim *claims;
  scalar *divisors, *inverses;
  sum_terms *sums;
  element *results;
  lifting *liftings; // for the points that are compressed
  uint32_t count, lifted;
  uint8_t *statuses; // [item]
} ecdsa_batch;

KERNEL SMALL void ecdsa_batch_carve(ecdsa_batch *b, uint32_t most, arena *a) {
  b->claims = arena_take(a, most, sizeof(ecdsa_claim));
  b->divisors = arena_take(a, most, sizeof(scalar));
  b->inverses = arena_take(a, most, sizeof(scalar));
  b->sums = arena_take(a, most, sizeof(sum_terms));
  b->results = arena_take(a, most, sizeof(element));
  b->liftings = arena_take(a, most, sizeof(lifting));
}

// The memory is borrowed until the export returns.
KERNEL status ecdsa_batch_open(ecdsa_batch *b, uint8_t *statuses, uint32_t most) {
  arena a = {0};
  ecdsa_batch_carve(b, most, &a);
  if (!arena_place(&a, heap_borrow(a.bytes))) return OUT_OF_MEMORY;
  ecdsa_batch_carve(b, most, &a);
  b->count = b->lifted = 0, b->statuses = statuses;
  return OK;
}

// Asks for the next claim's point to be lifted, and returns where its x goes.
INLINE uint32_t *lift_later(ecdsa_batch *b, bool odd) {
  lifting *l = &b->liftings[b->lifted++];
  l->point = &b->claims[b->count].point, l->odd = odd;
  return l->x;
}

// Lifts the points two at a time, and drops the claims that have none.
KERNEL void lift_points_vartime(ecdsa_batch *b) {
  for (uint32_t i = 0; i < b->lifted; i += 2)
    elements_lift_vartime(&b->liftings[i], min32(2, b->lifted - i));
  for (const lifting *l = b->liftings; l < b->liftings + b->lifted; l++)
    if (!l->found) element_set_identity(l->point);
  uint32_t kept = 0;
  for (uint32_t i = 0; i < b->count; i++) {
    if (element_is_identity(&b->claims[i].point)) {
      b->statuses[b->claims[i].item] = INVALID_ELEMENT;
    } else if (kept++ != i) {
      bytes_copy(&b->claims[kept - 1], &b->claims[i], sizeof(ecdsa_claim));
      bytes_copy(b->divisors[kept - 1], b->divisors[i], sizeof(scalar));
    }
  }
  b->count = kept;
}

// Fills in the results. They are affine if `needs_affine` says so.
KERNEL SMALL status ecdsa_batch_run_vartime(ecdsa_batch *b, const table *generator,
                                            bool needs_affine) {
  const ring *n = group_order();
  lift_points_vartime(b);
  if (!b->count) return OK;
  scalars_invert_all(b->inverses, b->divisors, b->count, NULL);
  bool in_lockstep = b->count >= LOCKSTEP_MINIMUM && shares_doublings(generator);
  for (uint32_t i = 0; i < b->count; i++) {
    ecdsa_claim *c = &b->claims[i];
    ring_montgomery(n, c->a, c->a, b->inverses[i]);
    ring_montgomery(n, c->b, c->b, b->inverses[i]);
    if (in_lockstep) {
      sum_terms *s = &b->sums[i];
      *s = (sum_terms){.terms = c->terms,
                       .tables = {{generator, c->a}},
                       .table_count = 1,
                       .table_words = SCALAR_WORDS};
      s->count = make_terms_vartime(c->terms, &c->storage, &c->point, c->b, SCALAR_WORDS);
      fit_windows_vartime(s, SCALAR_WORDS);
      s->width = 5;
    } else {
      const public_multiple multiples[] = {{generator, NULL, c->a}, {NULL, &c->point, c->b}};
      TRY(public_sum_vartime(&b->results[i], multiples, 2));
      if (needs_affine) element_make_affine_vartime(&b->results[i]);
    }
  }
  for (uint32_t done = 0, lanes; in_lockstep && done < b->count; done += lanes) {
    lanes = DIVIDE_UP(b->count - done, DIVIDE_UP(b->count - done, MAX_LANES));
    if (!sums_in_lockstep_vartime(b->results + done, b->sums + done, lanes)) return OUT_OF_MEMORY;
  }
  return OK;
}

// A key is a byte that gives its length, and then room for the longest encoding.
#define ECDSA_KEY_SLOT_BYTES (2 + 2 * FIELD_BYTES)

// statuses[i] is OK for a valid signature: (digest G + r key)/s maps to r.
KERNEL status ecdsa_verify_all_vartime(uint8_t *statuses, const table *generator,
                                       const uint8_t *keys, const uint8_t *signatures, messages *m,
                                       const dsa_options *options) {
  ecdsa_batch b;
  TRY(ecdsa_batch_open(&b, statuses, m->count));
  for (uint32_t i = 0; i < m->count; i++, keys += ECDSA_KEY_SLOT_BYTES) {
    ecdsa_claim *c = &b.claims[b.count];
    statuses[i] = REJECTED;
    if (!dsa_accepts_signature(c->r, b.divisors[b.count], signatures + i * dsa_signature_bytes(),
                               options))
      continue;
    TRY(dsa_digest(c->a, m, i, options));
    if (keys[0] == 1 + FIELD_BYTES && keys[1] >> 1 == 1)
      ring_decode(&field, lift_later(&b, keys[1] & 1), keys + 2);
    else if (!element_from_sec1_vartime(&c->point, keys + 1, keys[0]))
      continue;
    words_copy(c->b, c->r, SCALAR_WORDS);
    c->item = i, b.count++;
  }
  TRY(ecdsa_batch_run_vartime(&b, generator, false));
  for (uint32_t i = 0; i < b.count; i++) {
    const ecdsa_claim *c = &b.claims[i];
    if (dsa_sum_matches_vartime(&b.results[i], c->r, signatures[c->item * dsa_signature_bytes()],
                                options))
      statuses[c->item] = OK;
  }
  return OK;
}

// key = (s R - digest G)/r, where the recovery id and r give R. statuses[i] is REJECTED if r, s or
// the id is out of range, and INVALID_ELEMENT if they give no key.
KERNEL SMALL status ecdsa_recover_all_vartime(uint8_t *statuses, uint8_t *keys,
                                              const table *generator, const uint8_t *signatures,
                                              messages *m, const dsa_options *options) {
  const ring *n = group_order();
  ecdsa_batch b;
  TRY(ecdsa_batch_open(&b, statuses, m->count));
  for (uint32_t i = 0; i < m->count; i++, signatures += dsa_signature_bytes()) {
    ecdsa_claim *c = &b.claims[b.count];
    uint32_t *r = b.divisors[b.count];
    scalar x;
    statuses[i] = REJECTED;
    if (signatures[0] > 3 || !dsa_accepts_signature(r, c->b, signatures, options)) continue;
    statuses[i] = INVALID_ELEMENT;
    if (words_add_masked(x, r, n->modulus, mask_from_bit(signatures[0] >> 1), FIELD_WORDS))
      continue;
    TRY(dsa_digest(c->a, m, i, options));
    ring_negate_if(n, c->a, MASK_TRUE);
    words_copy(lift_later(&b, signatures[0] & 1), x, FIELD_WORDS);
    c->item = i, b.count++;
  }
  TRY(ecdsa_batch_run_vartime(&b, generator, true));
  for (uint32_t i = 0; i < b.count; i++) {
    if (element_is_identity(&b.results[i])) continue;
    affine_encode(keys + b.claims[i].item * element_bytes(), &b.results[i]);
    statuses[b.claims[i].item] = OK;
  }
  return OK;
}
