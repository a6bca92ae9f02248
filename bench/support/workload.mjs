// The calls that are timed on every engine, each beside noble-curves or BigInt, the engine's native
// code, and another build if there is one. engines.mjs bundles it, and supplies 'baseline'.
import { ed25519 as nobleEd25519, x25519 as nobleX25519 } from '@noble/curves/ed25519.js';
import { pow } from '@noble/curves/abstract/modular.js';
import * as nobleNist from '@noble/curves/nist.js';
import { secp256k1 as nobleSecp256k1 } from '@noble/curves/secp256k1.js';
import * as baseline from 'baseline';
import { arithmetic } from 'splitbase';
import { ed25519, x25519 } from 'splitbase/ed25519.js';
import { load } from 'splitbase/load.js';
import { ffdhe3072 } from 'splitbase/modp.js';
import { p256, p384, p521 } from 'splitbase/nist.js';
import { secp256k1 } from 'splitbase/secp256k1.js';
import { createTable } from 'splitbase/tables.js';
import { nativeCalls, nativeLanes } from './engine-peers.mjs';
import { raceAwaiting } from './race.mjs';

const COUNT = 256;
const messages = Array.from({ length: COUNT }, (_, i) => nobleNist.p256.hash(Uint8Array.of(i)));
const message = (i) => messages[i % COUNT];

const SCHEMES = [
  ['p256', p256, nobleNist.p256],
  ['p384', p384, nobleNist.p384],
  ['p521', p521, nobleNist.p521],
  ['secp256k1', secp256k1, nobleSecp256k1],
  ['ed25519', ed25519, nobleEd25519],
  ['x25519', x25519, nobleX25519],
];

/** Each call by its name, with the number of operations that it makes if that is not 1. */
function callsOf(name, scheme, pairs) {
  const calls = {};
  const { secretKey, publicKey } = pairs[0];
  if (scheme.sign) {
    const signer = scheme.createSigner?.(secretKey) ?? {
      sign: (bytes) => scheme.sign(bytes, secretKey),
    };
    const signatures = messages.slice(0, pairs.length).map((bytes) => signer.sign(bytes));
    calls['signer.sign'] = [(i) => signer.sign(message(i))];
    if (name === 'p256') {
      calls['signBatch, a signature'] = signer.signBatch
        ? [() => signer.signBatch(messages), COUNT]
        : calls['signer.sign'];
    }
    calls['verify, a new key'] = [
      (i) => scheme.verify(signatures[i % pairs.length], message(i % pairs.length), publicKey),
    ];
  }
  if (scheme.getSharedSecret) {
    const pair = (i) => pairs[i % pairs.length];
    calls.getSharedSecret = [
      (i) => scheme.getSharedSecret(pair(i).secretKey, pair(i + 1).publicKey),
    ];
  }
  return calls;
}

function powerCallsOf(build) {
  const base = build.ffdhe3072.pow(2n, message(0));
  const table = build.createTable(build.ffdhe3072, { base, scalarBits: 256 });
  return {
    'table.pow': [(i) => table.pow(message(i))],
    'group.pow': [(i) => build.ffdhe3072.pow(base, message(i))],
  };
}

function naivePowerCalls() {
  const base = ffdhe3072.pow(2n, message(0));
  const naive = [(i) => pow(base, ffdhe3072.fromBytes(message(i)), ffdhe3072.p)];
  return { 'table.pow': naive, 'group.pow': naive };
}

const NATIVE_NAMES = { sign: /^sign/, verify: /^verify/, agree: /^getShared/ };

/** `contenders` has each library's calls. */
async function* measure(name, contenders, native = {}) {
  for (const call of Object.keys(contenders.ours)) {
    const [, nativeCall] =
      Object.entries(native).find(([key]) => NATIVE_NAMES[key].test(call)) ?? [];
    const lanes = Object.entries(contenders).flatMap(([label, calls]) =>
      calls ? [[label, ...calls[call]]] : [],
    );
    // A race this short would end before the engine had optimised the module.
    for (const [label, run, count = 1] of lanes)
      for (let i = 0; label !== 'noble' && i * count < COUNT; i++) run(i);
    lanes.push(...nativeLanes(nativeCall));
    const times = await raceAwaiting(Object.fromEntries(lanes), { seconds: 0.16 });
    const each = lanes.map(([label, , count = 1]) => [label, times[label] / count]);
    yield [`${name} ${call}`, Object.fromEntries(each)];
  }
}

/** Gives the arithmetic that ran, and each call's label with the microseconds of each contender. */
globalThis.measureAll = async () => {
  for (const name of [...SCHEMES.map(([name]) => name), 'modpGroup'])
    await load(name, { baseUrl: 'wasm' });
  const earlier = { ...baseline };
  earlier.setKeyCache?.({ maxBytes: 0 });
  const rows = [];
  for (const [name, ours, noble] of SCHEMES) {
    const pairs = Array.from({ length: 16 }, () => ours.keygen());
    const contenders = {
      ours: callsOf(name, ours, pairs),
      noble: callsOf(name, noble, pairs),
      baseline: earlier[name] && callsOf(name, earlier[name], pairs),
    };
    const native = await nativeCalls(name, message);
    for await (const row of measure(name, contenders, native)) rows.push(row);
  }
  const powers = {
    ours: powerCallsOf({ ffdhe3072, createTable }),
    noble: naivePowerCalls(),
    baseline: earlier.ffdhe3072 && powerCallsOf(earlier),
  };
  for await (const row of measure('ffdhe3072, 256 bits', powers)) rows.push(row);
  return { kind: arithmetic(ffdhe3072), rows };
};
