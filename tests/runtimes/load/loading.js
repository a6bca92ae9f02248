// A page that takes all its schemes from `load`. The tests call what it puts on globalThis.
import { arithmetic, harden } from 'splitbase';
import { load } from 'splitbase/load.js';
import { createTable } from 'splitbase/tables.js';

/** A failure comes back as its code and its message. */
const reporting =
  (call) =>
  (...given) =>
    call(...given).catch(({ code, message }) => ({ code, message }));

globalThis.sign = reporting(async (name, options) => {
  const [scheme] = await Promise.all([load(name, options), load(name, options)]);
  const secretKey = new Uint8Array(scheme.lengths.secretKey).fill(7, -1);
  const [message, extra] = [Uint8Array.of(1), name === 'schnorr' ? new Uint8Array(32) : undefined];
  const table = createTable(scheme, { maxBytes: 2 ** 15 });
  const signature = scheme.createSigner(secretKey, { table }).sign(message, extra);
  return {
    kind: arithmetic(scheme),
    signature: [...signature],
    isValid: harden(scheme).verify(signature, message, scheme.getPublicKey(secretKey)),
  };
});

globalThis.power = reporting(async (p, options) => {
  const group = (await load('modpGroup', options))({ p: BigInt(p) });
  return { kind: arithmetic(group), power: String(group.pow(3n, group.p - 2n)) };
});
