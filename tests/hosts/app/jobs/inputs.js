// Inputs for jobs, with nothing from Node or from a library, so that pages can take them too.

export const hex = (bytes) =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');

/** Bytes that differ for each whole number `seed`, and are a valid key on every curve. */
export function bytes(seed, length = 32) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return Uint8Array.from({ length }, (_, i) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return i ? state : 1 + (state & 63);
  });
}

export const [key, otherKey, message] = [bytes(1), bytes(2), bytes(3)];

export function check(condition) {
  if (!condition) throw new Error('A job failed its own check');
}
