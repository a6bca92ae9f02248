// Every public call that handles a secret, with secrets to try. All the checks of secrets share
// this list: those beside it, and the taint check. calls/call.js says what an item holds.
import { p256 } from 'splitbase/nist.js';
import { ADAPTER_CALLS } from './calls/adapters.js';
import { call, secretsBelow } from './calls/call.js';
import { GROUP_CALLS } from './calls/groups.js';
import { HASHING_CALLS } from './calls/hashing.js';
import { PROTOCOL_CALLS } from './calls/protocols.js';
import { SCHEME_CALLS } from './calls/schemes.js';

export const SECRET_CALLS = [
  ...SCHEME_CALLS,
  ...GROUP_CALLS,
  ...PROTOCOL_CALLS,
  ...HASHING_CALLS,
  ...ADAPTER_CALLS,
];

/** Breaks every rule for JavaScript, by treating a key as half of a signature. */
export const CONTROL = call(
  'control',
  secretsBelow(p256.Point.Fn.ORDER),
  (key) => p256.Signature.fromBytes(Uint8Array.of(...key, ...key)).toHex('der').length,
);
