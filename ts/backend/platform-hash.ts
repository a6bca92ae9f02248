// Hashing public data outside the module. A page has no synchronous way, so this declines, and
// platform-hash.node.ts takes its place in Node, Deno and Bun.

/** The SHA-2 digest of each message, or nothing if the module should hash them. */
export function platformDigests(
  _messages: readonly Uint8Array[],
  _digestBytes: number,
): Uint8Array[] | undefined {
  return undefined;
}
