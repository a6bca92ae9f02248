// Generated from the C by scripts/boundary.mjs. Change the C, not this file.

/** An address in a module's memory; 0 is none. */
export type Pointer = number;

// wasm/base/status.h
export enum Status {
  OK = 0,
  OUT_OF_MEMORY = 1,
  INVALID_ELEMENT = 2,
  INVALID_KEY = 3,
  REJECTED = 4,
  BAD_ARGUMENT = 5,
  NEEDS_MESSAGE = 6,
  FAULT = 7,
}

// wasm/group/modp/links.h
export const LINK_RANDOM_BYTES = 2048;

// wasm/hash/expand.h
export const MAX_TAG_BYTES = 255;
export const MAX_EXPANDED_BYTES = 256;

// wasm/hash/sha2.h
export const HASH_STATE_BYTES = 208;
export const MAX_DIGEST_BYTES = 64;

// wasm/method/fixed/layout.h
export const MAX_TABLE_BYTES = 1073741824;
export const MAX_SCALAR_BITS = 32768;

export enum LayoutStatus {
  LAYOUT_OK = 0,
  NO_SUCH_LAYOUT = 1,
  RADIX_OUT_OF_RANGE = 2,
  RADIX_NOT_PRIME = 3,
  NEEDS_FREE_NEGATION = 4,
  TEETH_OUT_OF_RANGE = 5,
  BLOCKS_OUT_OF_RANGE = 6,
  WINDOW_OUT_OF_RANGE = 7,
  GROUPING_OUT_OF_RANGE = 8,
  M1_OUT_OF_RANGE = 9,
  M0_SHARES_FACTOR = 10,
  BOUND_OUT_OF_RANGE = 11,
  SPLIT_TOO_WIDE = 12,
  COVER_DEPTH_OUT_OF_RANGE = 13,
  COVER_DOES_NOT_TILE = 14,
  NEEDS_ODD_ORDER = 15,
  SEEDS_DO_NOT_FIT = 16,
  TABLE_TOO_LARGE = 17,
}

// wasm/method/fixed/table.h
export enum MethodId {
  METHOD_RADIX = 0,
  METHOD_SIGNED_RADIX = 1,
  METHOD_COMB = 2,
  METHOD_MULTI_COMB = 3,
  METHOD_NAF_COMB = 4,
  METHOD_SPLIT_RNS = 5,
  METHOD_SPLIT_PRIME = 6,
  METHOD_SPLIT_COVER = 7,
}

// wasm/module/dsa_exports.h
export const dsaEntropyWords = (struct: Record<'bytes' | 'stride', number | boolean>): number[] => [
  +struct.bytes,
  +struct.stride,
];

export interface DsaExports extends GeneratorExports {
  secret_key_check(key: Pointer): Status;
  secret_key_from_seed(key: Pointer, seed: Pointer, length: number): Status;
  dsa_key_expand(key: Pointer, secretKey: Pointer): Status;
  dsa_sign_messages(
    generator: Pointer,
    b: Pointer,
    signatures: Pointer,
    key: Pointer,
    m: Pointer,
    options: Pointer,
    extra: Pointer,
  ): Status;
  dsa_verify_message(
    generator: Pointer,
    keyTable: Pointer,
    key: Pointer,
    keyLength: number,
    signature: Pointer,
    m: Pointer,
    options: Pointer,
  ): Status;
}

// wasm/module/ecdsa_exports.h
export interface EcdsaExports extends DsaExports, PointExports {
  point_from_sec1(out: Pointer, input: Pointer, length: number): Status;
  ecdh(
    out: Pointer,
    isCompressed: number,
    secretKey: Pointer,
    peer: Pointer,
    peerLength: number,
    random: Pointer,
  ): Status;
  ecdsa_verify_messages(
    generator: Pointer,
    statuses: Pointer,
    keys: Pointer,
    signatures: Pointer,
    m: Pointer,
    options: Pointer,
  ): Status;
  ecdsa_recover(
    generator: Pointer,
    statuses: Pointer,
    keys: Pointer,
    signatures: Pointer,
    m: Pointer,
    options: Pointer,
  ): Status;
}

// wasm/module/ed25519.c
export interface Ed25519Module extends PointExports, SchnorrExports {
  decompress(out: Pointer, input: Pointer, zip215: number): Status;
  verify_without_cofactor(
    generator: Pointer,
    publicKey: Pointer,
    signature: Pointer,
    m: Pointer,
    zip215: number,
  ): Status;
  ristretto_check_equal(a: Pointer, b: Pointer): Status;
  secret_key_halves(halves: Pointer, secretKey: Pointer): void;
  x25519_derive(generator: Pointer, b: Pointer, publicKey: Pointer, secretKey: Pointer): Status;
  x25519_agree(out: Pointer, secretKey: Pointer, peer: Pointer, random: Pointer): Status;
}

// wasm/module/ed25519_hash.c
export interface Ed25519HashModule extends HasherExports {
  uniform_to_ristretto(out: Pointer, uniform: Pointer): Status;
  ristretto_decompress(out: Pointer, input: Pointer): Status;
  ristretto_compress(out: Pointer, input: Pointer): Status;
}

// wasm/module/field_exports.h
export interface FieldExports {
  field_invert(isScalar: number, a: Pointer): void;
  field_power_vartime(isScalar: number, a: Pointer, exponent: Pointer): void;
}

// wasm/module/generator_exports.h
export interface GeneratorExports extends ScalarExports, TableExports {
  blinding_bytes(): number;
  blinding_kept_bytes(): number;
  blinding_random_bytes(count: number): number;
  blinding_create(b: Pointer, generator: Pointer, random: Pointer): Status;
  blinding_begin(b: Pointer, stepTable: Pointer, random: Pointer): void;
  generator_multiply(
    generator: Pointer,
    b: Pointer,
    out: Pointer,
    keys: Pointer,
    count: number,
  ): Status;
}

// wasm/module/group_exports.h
export const MAX_SUM_TERMS = 4096;

export interface GroupExports extends HashExports {
  element_check(a: Pointer): Status;
  add(out: Pointer, a: Pointer, b: Pointer): Status;
  multiply(out: Pointer, base: Pointer, k: Pointer, bits: number, random: Pointer): Status;
  sum_vartime(out: Pointer, bases: Pointer, scalars: Pointer, bits: number, count: number): Status;
}

// wasm/module/hash_exports.h
export interface HashExports extends MemoryExports {
  hash_start(h: Pointer, digestBytes: number): Status;
  hash_update(h: Pointer, data: Pointer, length: number): void;
  hash_finish(h: Pointer, digest: Pointer): void;
  message_hash_to_feed(m: Pointer): Pointer;
}

// wasm/module/hasher_exports.h
export interface HasherExports extends HashExports {
  expansion_start(h: Pointer, digestBytes: number): Status;
  expansion_finish(
    out: Pointer,
    length: number,
    h: Pointer,
    tag: Pointer,
    tagLength: number,
  ): Status;
  uniform_to_point(out: Pointer, uniform: Pointer, length: number, count: number): Status;
  uniform_to_scalar(out: Pointer, uniform: Pointer, length: number, isLittleEndian: number): Status;
}

// wasm/module/memory_exports.h
export const SCRATCH_BYTES = 49152;

export enum ArithmeticStatus {
  PORTABLE_ARITHMETIC = 0,
  FUSED_ARITHMETIC = 1,
  UNFUSED_PRODUCT = 2,
}

export interface MemoryExports {
  scratch(): Pointer;
  allocate(bytes: number): Pointer;
  allocate_lasting(bytes: number): Pointer;
  release(memory: Pointer, bytes: number): void;
  arithmetic(): ArithmeticStatus;
  wipe(scratchUsed: number): void;
}

// wasm/module/modp.c
export interface ModpModule extends DsaExports {
  context(): Pointer;
  context_bytes(): number;
  context_init(
    p: Pointer,
    pLength: number,
    reciprocal: Pointer,
    reciprocalLength: number,
    order: Pointer,
    orderLength: number,
  ): Status;
  context_set_generator(g: Pointer): void;
  invert(out: Pointer, input: Pointer): Status;
  check_square_vartime(input: Pointer): Status;
  check_no_small_factor_vartime(): Status;
  lucas_vartime(out: Pointer, first: number, index: Pointer): void;
  build_check_vartime(
    b: Pointer,
    operations: number,
    weights: Pointer,
    isOneEquation: number,
  ): Status;
}

// wasm/module/point_exports.h
export interface PointExports extends FieldExports, TableExports {
  point_bytes(): number;
  point_decode(r: Pointer, input: Pointer): Status;
  point_add(a: Pointer, b: Pointer): void;
  point_double(a: Pointer): void;
  point_negate(a: Pointer): void;
  encoded_negate(point: Pointer): void;
  point_check_equal(a: Pointer, b: Pointer): Status;
  point_check_identity(a: Pointer): Status;
  points_encode(out: Pointer, points: Pointer, count: number): Status;
}

// wasm/module/scalar_exports.h
export const MAX_REDUCED_BYTES = 16384;

export interface ScalarExports extends GroupExports {
  scalar_check(a: Pointer): Status;
  scalar_add(a: Pointer, b: Pointer): Status;
  scalar_subtract(a: Pointer, b: Pointer): Status;
  scalar_multiply(a: Pointer, b: Pointer): Status;
  scalar_invert(a: Pointer): Status;
  scalar_reduce(out: Pointer, input: Pointer, length: number): Status;
}

// wasm/module/schnorr_exports.h
export interface SchnorrExports extends GeneratorExports {
  schnorr_keys_expand(
    generator: Pointer,
    b: Pointer,
    keys: Pointer,
    secretKeys: Pointer,
    count: number,
  ): Status;
  schnorr_sign_messages(
    generator: Pointer,
    b: Pointer,
    signatures: Pointer,
    key: Pointer,
    m: Pointer,
    aux: Pointer,
    auxStride: number,
  ): Status;
  schnorr_verify_message(
    generator: Pointer,
    keyTable: Pointer,
    publicKey: Pointer,
    signature: Pointer,
    m: Pointer,
    zip215: number,
  ): Status;
  schnorr_verify_messages(
    generator: Pointer,
    statuses: Pointer,
    publicKeys: Pointer,
    signatures: Pointer,
    m: Pointer,
    zip215: number,
  ): Status;
}

// wasm/module/table_exports.h
export const MEASURES_FIELDS = [
  'bytes',
  'entries',
  'rows',
  'additions',
  'distinctAdditions',
  'doublings',
  'finalAdditions',
  'finalDoublings',
  'buckets',
  'scannedEntries',
  'digits',
  'splitWords',
  'entryBytes',
  'storedBytes',
  'storedScaleBits',
] as const;

export interface TableExports extends GroupExports {
  table_measure(
    out: Pointer,
    method: number,
    first: number,
    second: number,
    scalarBits: number,
    useOrder: number,
  ): LayoutStatus;
  table_create(
    method: number,
    first: number,
    second: number,
    scalarBits: number,
    useOrder: number,
  ): Pointer;
  table_free(t: Pointer): void;
  build_start(t: Pointer, base: Pointer, checking: number): Pointer;
  build_run(b: Pointer, operations: number): number;
  build_free(b: Pointer): void;
  table_store(t: Pointer, out: Pointer, first: number, count: number): Status;
  table_load(t: Pointer, input: Pointer, first: number, count: number): Status;
  table_apply(
    t: Pointer,
    out: Pointer,
    scalars: Pointer,
    bits: number,
    count: number,
    scanned: number,
  ): Status;
}

// wasm/recode/digits.h
export const MAX_RADIX = 16777216;

// wasm/scheme/blinding.h
export const BLINDING_STEP_BITS = 32;

// wasm/scheme/dsa.h
export const dsaOptionsWords = (
  struct: Record<'digestBytes' | 'prehash' | 'lowS' | 'hasRecovery', number | boolean>,
): number[] => [+struct.digestBytes, +struct.prehash, +struct.lowS, +struct.hasRecovery];

// wasm/scheme/dsa_sign.h
export const DSA_SIGNING_KEY_BYTES = 144;

// wasm/scheme/messages.h
export const MAX_BATCH = 256;
export const MAX_MESSAGE_HASHES = 2;

export const messagesWords = (
  struct: Record<'count' | 'isStreamed' | 'hashesFed', number | boolean>,
): number[] => [+struct.count, +struct.isStreamed, +struct.hashesFed];

// wasm/scheme/schnorr.h
export const SCHNORR_KEY_BYTES = 32;
export const SCHNORR_SIGNATURE_BYTES = 64;
export const SCHNORR_SIGNING_KEY_BYTES = 104;
