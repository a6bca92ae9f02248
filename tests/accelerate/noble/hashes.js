// The hash functions that an app gives the two small noble libraries.
import { createHash, createHmac } from 'node:crypto';

// One version passes undefined after the message.
const finish = (hash, parts) =>
  new Uint8Array(hash.update(Buffer.concat(parts.filter(Boolean))).digest());

export const hashOf =
  (name) =>
  (...parts) =>
    finish(createHash(name), parts);
export const hmacOf =
  (name) =>
  (key, ...parts) =>
    finish(createHmac(name, key), parts);

/** Runs `run` with a member of `holder` replaced. */
export async function withMember(holder, name, value, run) {
  const before = holder[name];
  holder[name] = value;
  try {
    return await run();
  } finally {
    holder[name] = before;
  }
}
