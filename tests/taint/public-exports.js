// What the taint check need not reach with a secret. Any other export must read one during a call
// that tests/secrets/calls.js lists.
export const PUBLIC_MODULES = ['lab.wasm', 'probe.wasm'];

const NAMES = [
  // Variable time by name: verifying and recovering.
  '.*_vartime .*verify.* .*recover.*',
  // Sizes, and memory, which these hand out or clear but do not read.
  '.*_bytes _initialize declassify scratch allocate allocate_lasting release wipe',
  'arithmetic blinding_begin _?emscripten_stack_.*',
  // Groups, their public elements, and the hashes of messages.
  'context context_init context_set_generator element_check decompress point_from_sec1 add invert',
  'hash_start hash_update hash_finish message_hash_to_feed',
  // `Point.Fp` and `Point.Fn`, which take bigints.
  'field_invert',
  // On a Weierstrass curve it reads one flag, which is its answer.
  'point_check_identity',
  // A hash before its message, and a public element's bytes.
  'expansion_start ristretto_decompress',
  // Tables, whose base is public.
  'table_measure table_create table_free table_store table_load build_start build_run build_free',
];

export const PUBLIC_EXPORTS = new RegExp(`^(${NAMES.join(' ').replaceAll(' ', '|')})$`);
