// node:crypto uses the processor's SHA instructions, which WebAssembly cannot reach. It keeps copies
// that we cannot wipe, so it gets only messages, and never a key or a nonce.

// Below this, a call to it costs more than it saves.
const LEAST_BYTES_SHA_256 = 512;
const LEAST_BYTES_SHA_512 = 2048;
// It takes less than 2 GiB at a time.
const PIECE_BYTES = 2 ** 30;

function digestOf(message: Uint8Array, digestBytes: number): Uint8Array {
  // Importing it would add several milliseconds to the start of every program.
  const hash = process.getBuiltinModule('node:crypto').createHash(`sha${8 * digestBytes}`);
  const { length } = message;
  if (length <= PIECE_BYTES) return hash.update(message).digest();
  for (let at = 0; at < length; at += PIECE_BYTES)
    hash.update(message.subarray(at, at + PIECE_BYTES));
  return hash.digest();
}

export function platformDigests(
  messages: readonly Uint8Array[],
  digestBytes: number,
): Uint8Array[] | undefined {
  let total = 0;
  for (const message of messages) total += message.length;
  const least = digestBytes > 32 ? LEAST_BYTES_SHA_512 : LEAST_BYTES_SHA_256;
  // Node 21 to 22.2 lack getBuiltinModule, as do older versions of Deno and Bun.
  if (total < least * messages.length || !process.getBuiltinModule) return undefined;
  return messages.map((message) => digestOf(message, digestBytes));
}
