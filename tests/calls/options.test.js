// No option is ignored: every public call is given one that it does not know, and options of the
// wrong kind.
import { p256 } from 'splitbase/nist.js';
import { expect, test } from 'vitest';
import { filled, isPlain } from './arguments.js';
import { publicCalls } from './calls.js';

const UNKNOWN = { notAnOption: true };
const WRONG_KINDS = {
  'a Map': new Map([['prehash', false]]),
  'a Promise': Promise.resolve({}),
  bytes: new Uint8Array(32),
  'an array': [],
  'a string': 'der',
  'a Point': p256.Point.BASE,
  null: null,
};

// Neither we nor the libraries whose interfaces these follow have anything to choose in them.
const OPERANDS_ONLY = [
  /\.(point|Point|scalars|Signature|signature|hasher|hash)\b/, // arithmetic and encodings
  /\.(isValid\w+|toMontgomery\w*|getExtendedPublicKey|lift_x|pointToBytes)$/,
  /^(bitcoinjs|store|viem\.account|ethers\.signingKey|nostr\.(signer|nostrWasm))\./, // called by others
  /^modp\.(multiply|multiplyBytes|invert|isMember|toBytes|fromBytes)$/,
  /^index\.(SplitbaseError|arithmetic)$/,
];

async function errorOf(call, values) {
  try {
    (await call(values))?.dispose?.();
    return undefined;
  } catch (error) {
    return error;
  }
}

const isClear = (error) =>
  error instanceof TypeError || error instanceof RangeError || error?.code === 'KEY_MALFORMED';

/** What is wrong with how one call takes the last place of this sample, and the place after it. */
async function faultsOf(call, sample) {
  const values = () => filled(sample).slice(0, sample.findLastIndex((v) => v !== undefined) + 1);
  const last = values().at(-1);
  const named = isPlain(last) && (await errorOf(call, values().with(-1, { ...last, ...UNKNOWN })));
  if (!named?.message?.includes('notAnOption')) {
    const trailing = await errorOf(call, [...values(), UNKNOWN]);
    return isClear(trailing) ? [] : ['ignores an unknown option'];
  }
  const faults = /only \w/.test(named.message) ? [] : ['does not say what it takes'];
  for (const [kind, wrong] of Object.entries(WRONG_KINDS)) {
    if (!isClear(await errorOf(call, values().with(-1, wrong)))) faults.push(`takes ${kind}`);
  }
  return faults;
}

test('every call refuses an option that it does not know, and options of the wrong kind', async () => {
  const faults = new Set();
  let tried = 0;
  for (const { name, samples, call } of await publicCalls()) {
    if (OPERANDS_ONLY.some((pattern) => pattern.test(name))) continue;
    for (const sample of samples) {
      tried++;
      for (const fault of await faultsOf(call, sample)) faults.add(`${name} ${fault}`);
    }
  }
  expect([...faults]).toEqual([]);
  expect(tried).toBeGreaterThan(300);
});
