// bn.js's numbers, as far as the patch needs them.

export interface BN {
  readonly constructor: BNClass;
  readonly negative: number;
  /** Of `words`, which may hold stale ones beyond it. */
  readonly length: number;
  readonly words: readonly number[];
  /** Set if this is a residue in a field's own form. */
  readonly red: object | null;
  cmp(other: BN): number;
  isZero(): boolean;
  fromRed(): BN;
}

export interface BNClass {
  new (bigEndian: Uint8Array): BN;
  isBN(value: unknown): value is BN;
}

export const SIZE = 32;
const WORD_BITS = 26;

/**
 * The number as 32 big-endian bytes, if it fits. bn.js makes malformed words of text that is not
 * hex and of arrays that are not bytes, and only the library knows what it then computes.
 */
export function bytesOf({ negative, length, words, red }: BN): Uint8Array | undefined {
  if (negative || red || (length > 1 && !words[length - 1])) return undefined;
  const bytes = new Uint8Array(SIZE);
  for (let i = 0; i < length; i++) {
    const word = words[i]!;
    if ((word & (2 ** WORD_BITS - 1)) !== word) return undefined;
    // A word starts at an even bit of a byte, so it spans four bytes.
    const shifted = word << ((WORD_BITS * i) & 7);
    for (let j = 0; j < 4; j++) {
      const [at, byte] = [SIZE - 1 - ((WORD_BITS * i) >> 3) - j, (shifted >>> (8 * j)) & 255];
      if (at >= 0) bytes[at]! |= byte;
      else if (byte) return undefined;
    }
  }
  return bytes;
}
