// Making a long array costs as much as hashing it, so tokens of the usual sizes share one.
const SCRATCH_BYTES = 65_536;

let scratch: Uint8Array | undefined;
let encoder: TextEncoder | undefined;

/** The text in UTF-8, in an array that the next call overwrites. */
export function borrowUtf8(text: string): Uint8Array {
  encoder ??= new TextEncoder();
  scratch ??= new Uint8Array(SCRATCH_BYTES);
  const { read, written } = encoder.encodeInto(text, scratch);
  return read === text.length ? scratch.subarray(0, written) : encoder.encode(text);
}
