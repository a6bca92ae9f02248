// Recovering the public key of an ECDSA signature (SEC 1, section 4.1.6).
import type { WeierstrassBackend } from '../backend/backend.js';
import { invalidScalar } from '../backend/invalid.js';
import { recoverKeys, type Recovered } from '../backend/dsa.js';
import type { Signed } from '../backend/messages.js';
import { toSec1 } from '../backend/sec1.js';
import type { Bytes } from '../runtime/bytes.js';
import { generatorOf } from '../tables/generator.js';
import type { Algorithm } from './algorithm.js';
import { checkItems } from './batch.js';
import type { Settings } from './dsa-options.js';

function recoverChecked(
  { backend }: Algorithm<Settings>,
  items: readonly Signed[],
  settings: Settings,
): Recovered[] {
  const table = generatorOf(backend).publicTable.getIfEarned(items.length);
  return recoverKeys(backend as WeierstrassBackend, table, items, settings);
}

/** The key, as x then y. */
export function recoverOne(
  algorithm: Algorithm<Settings>,
  signature: Uint8Array,
  message: Uint8Array,
  settings: Settings,
): Bytes {
  algorithm.checkMessageToSign(message, 'message', settings);
  if (algorithm.checkSignature(signature, 'signature', settings)[0]! > 3)
    throw new RangeError('signature must start with a recovery id from 0 to 3');
  const key = recoverChecked(algorithm, [{ signature, message }], settings)[0]!;
  if (key === 'no key')
    throw new RangeError('signature must come from a key: its r and recovery id give none');
  if (key !== 'out of range') return key;
  if (!settings.lowS) throw invalidScalar(algorithm.backend, 'each of r and s');
  throw new RangeError('r must be from 1 to n - 1, and with lowS: true, s from 1 to n/2');
}

export function recoverMany(
  algorithm: Algorithm<Settings>,
  items: unknown,
  settings: Settings,
): (Bytes | null)[] {
  const checked = checkItems(
    items,
    (value, name) => algorithm.checkSignature(value, name, settings),
    (value, name) => algorithm.checkMessageToSign(value, name, settings),
  );
  return recoverChecked(algorithm, checked, settings).map((key) =>
    typeof key === 'string' ? null : toSec1(key, settings.isCompressed),
  );
}
