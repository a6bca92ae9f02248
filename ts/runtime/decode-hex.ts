/**
 * Takes an even number of hex digits, and does not check them. It is our own because Node 20 and
 * many browsers have no `Uint8Array.fromHex`.
 */
export function decodeHex(hex: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(hex.length / 2);
  for (let i = 0; i < bytes.length; i++) {
    const high = hex.charCodeAt(2 * i);
    const low = hex.charCodeAt(2 * i + 1);
    // Bit 6 is set for letters of either case, whose low bits count from 1.
    bytes[i] = (((high & 15) + 9 * (high >> 6)) << 4) | ((low & 15) + 9 * (low >> 6));
  }
  return bytes;
}
