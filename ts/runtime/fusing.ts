// Finds out whether this engine can run a fused module. Bun, and V8 on a processor without FMA3,
// accept relaxed SIMD's multiply-add but round its product, so compiling it proves nothing.

// A module with no memory, for which an engine reserves no address space:
//   (func (export "f") (param f64 f64) (result f64)
//     (f64x2.extract_lane 0 (f64x2.relaxed_madd (splat 0) (splat 0) (splat 1))))
// prettier-ignore
const PROBE = [
  0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, // the magic number and the version
  1, 7, 1, 0x60, 2, 0x7c, 0x7c, 1, 0x7c, // the function's type
  3, 2, 1, 0, // the function
  7, 5, 1, 1, 0x66, 0, 0, // its export
  10, 22, 1, 20, 0, // its code
  0x20, 0, 0xfd, 0x14, 0x20, 0, 0xfd, 0x14, 0x20, 1, 0xfd, 0x14, // the three splats
  0xfd, 0x87, 2, 0xfd, 0x21, 0, 0x0b, // the multiply-add, and its first lane
];

function probe(): boolean {
  try {
    const { f } = new WebAssembly.Instance(new WebAssembly.Module(new Uint8Array(PROBE))).exports;
    // (2^27 + 1)^2 = 2^54 + 2^28 + 1, whose last bit a rounded product loses.
    return (f as (x: number, y: number) => number)(2 ** 27 + 1, -(2 ** 54) - 2 ** 28) === 1;
  } catch {
    return false; // if no module compiles at all, the portable one's error says why
  }
}

let fuses: boolean | undefined;

export function engineFuses(): boolean {
  return (fuses ??= probe());
}

/** What an import of a module becomes under the `node` condition. The first call chooses. */
export function bestOf(portable: string, fused: string): () => string {
  return () => (engineFuses() ? fused : portable);
}
