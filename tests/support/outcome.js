/** A call's result, or 'throws', so that two libraries' choices can be compared. */
export function outcome(call) {
  try {
    return call();
  } catch (error) {
    if (error instanceof WebAssembly.RuntimeError) throw error;
    return 'throws';
  }
}

/** The error that a call throws. */
export function thrownBy(call) {
  try {
    call();
  } catch (error) {
    return error;
  }
  throw new Error('The call did not throw.');
}

/** A copy with one bit flipped. */
export function flipped(bytes, bit) {
  const copy = new Uint8Array(bytes);
  copy[(bit >> 3) % copy.length] ^= 1 << (bit & 7);
  return copy;
}

/** A copy whose buffer has been transferred away. */
export function detached(bytes) {
  const copy = new Uint8Array(bytes);
  structuredClone(copy.buffer, { transfer: [copy.buffer] });
  return copy;
}
