// An engine that passes the probe and then rounds a product releases no result and no verdict.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { dsaParameters, seededNumber } from '../support/groups.js';
import { watchModules } from '../support/modules.js';
import { OP } from '../support/opcodes.js';
import { testsFused, WASM_FOLDER } from '../support/prebuilt.js';
import { seeded } from '../support/random.js';
import { parse } from '../support/wasm.js';
import { EVERY_FUNCTION, hasMultiplyAdd, NO_FUNCTION, withUnfusing } from './unfusing.js';

const instances = [];
let unfusedAtStart = NO_FUNCTION;
watchModules(
  (bytes) => withUnfusing(bytes, unfusedAtStart),
  (exports, bytes) => (instances.push({ exports, bytes }), exports),
);
const { lazyRunner } = await import('../../ts/runtime/frame.ts');
const { SCHEMES } = await import('../support/schemes.js');
const { HASHERS } = await import('../support/hashers.js');
const { harden } = await import('splitbase');
const { dsa } = await import('splitbase/dsa.js');
const { x25519 } = await import('splitbase/ed25519.js');
const { modpGroup } = await import('splitbase/modp.js');
const { createTable } = await import('splitbase/tables.js');

const random = seeded('unfused');
const [message, other] = [random.bytes(9), random.bytes(9)];

function signatureCalls(scheme, extra) {
  const { secretKey, publicKey } = random.keys(scheme);
  const signature = scheme.sign(message, secretKey, extra);
  const signer = scheme.createSigner(secretKey);
  const verifier = scheme.createVerifier(publicKey, { maxBytes: 2 ** 14 });
  const hardened = harden(scheme);
  const items = Array(20).fill({ signature, message, publicKey });
  return [
    () => scheme.getPublicKey(secretKey),
    () => signer.sign(message, extra),
    () => hardened.sign(message, secretKey, extra),
    () => signer.signBatch(Array(32).fill(message), extra),
    () => scheme.verify(signature, message, publicKey),
    () => scheme.verify(signature, other, publicKey),
    () => verifier.verify(signature, message),
    () => scheme.verifyBatch(items),
  ];
}

function agreementCalls(scheme) {
  const { secretKey, publicKey } = random.keys(scheme);
  return [() => scheme.getSharedSecret(secretKey, publicKey)];
}

function curveCalls({ name, ours }) {
  return [
    ...signatureCalls(ours, name === 'schnorr' ? new Uint8Array(32) : undefined),
    ...(ours.getSharedSecret ? agreementCalls(ours) : []),
    ...(name === 'ed25519' ? agreementCalls(x25519) : []),
    () => ours.Point.BASE.double().add(ours.Point.BASE).toBytes(),
    () => createTable(ours, { method: { name: 'comb', w: 2 }, scalarBits: 8 }).toBytes(),
  ];
}

function modpCalls() {
  const groups = [256, 1000].map((bits) => modpGroup({ p: seededNumber('p', bits) | 1n }));
  const powers = groups.flatMap((group) => [
    () => group.pow2Unsafe(3n, 999n, 5n, 999n),
    () => group.multiplyBytes(group.p / 3n, group.p / 5n),
  ]);
  return [...powers, ...signatureCalls(dsa(dsaParameters('1024/160')))];
}

function callsIn(module) {
  if (module === 'modp') return modpCalls();
  const moduleOf = ({ name }) =>
    name.replace('schnorr', 'secp256k1').replace('ristretto255', 'ed25519').replace(/er$/, '');
  const isIn = (scheme) => moduleOf(scheme) === module;
  const hashing =
    ({ ours }) =>
    () =>
      ours.hashToCurve(message).toBytes();
  return [...SCHEMES.filter(isIn).flatMap(curveCalls), ...HASHERS.filter(isIn).map(hashing)];
}

const FUSED_MODULES = readdirSync(WASM_FOLDER).flatMap(
  (file) => /^(\w+)\.fused\.wasm$/.exec(file)?.[1] ?? [],
);

describe.runIf(testsFused()).each(FUSED_MODULES)('%s', (name) => {
  const bytes = readFileSync(join(WASM_FOLDER, `${name}.fused.wasm`));
  const fusing = () =>
    [...parse(bytes).functions.entries()].filter(([, code]) => hasMultiplyAdd(code));

  test('every function with a multiply-add can stop the call', () => {
    // stop_unfused sets its flag and traps.
    const has = ({ instructions }, wanted) => instructions.some(({ op }) => op === wanted);
    const stop = parse(bytes).functions.findIndex(
      (code) =>
        code.instructions.length < 8 && has(code, OP.i32_store8) && has(code, OP.unreachable),
    );
    const stops = ({ instructions }) =>
      instructions.some(({ op, immediates }) => op === OP.call && immediates[0] === stop);
    expect(fusing()).not.toEqual([]);
    expect(fusing().flatMap(([, code]) => (stops(code) ? [] : code.name))).toEqual([]);
  });

  /** The module's calls, and a function that makes one and checks its outcome. */
  function watchCalls() {
    const calls = callsIn(name);
    const expected = calls.map((call) => call());
    const { exports } = instances.find((instance) => bytes.equals(instance.bytes));

    function isStopped(call, i) {
      exports.has_rounded.value = 0;
      let outcome;
      try {
        outcome = call();
      } catch (error) {
        outcome = error.code ?? error;
      }
      expect(outcome, String(call)).toEqual(
        exports.has_rounded.value ? 'UNFUSED_PRODUCT' : expected[i],
      );
      return outcome === 'UNFUSED_PRODUCT';
    }
    return { calls, expected, exports, isStopped };
  }

  test('a call that meets an unfused product throws, and harms no later call', () => {
    const { calls, expected, exports, isStopped } = watchCalls();
    for (const [index] of fusing()) {
      exports.unfused.value = index;
      calls.forEach(isStopped);
    }
    exports.unfused.value = EVERY_FUNCTION;
    expect(calls.filter((call, i) => !isStopped(call, i)).map(String)).toEqual([]);
    exports.unfused.value = NO_FUNCTION;
    expect(calls.map((call) => call())).toEqual(expected);
  });

  test('so does one whose compiler changes in the middle of a function', () => {
    const { calls, exports, isStopped } = watchCalls();
    const { unfused, turns_left: turnsLeft, next_unfused: next } = exports;
    calls.forEach((call, i) => {
      [unfused.value, turnsLeft.value] = [NO_FUNCTION, 0];
      call();
      // Only in a call's first and last product has no other product a chance to notice.
      const turns = -turnsLeft.value;
      const changes = [
        [EVERY_FUNCTION, NO_FUNCTION, [1, 2, 3]],
        [NO_FUNCTION, EVERY_FUNCTION, [turns - 2, turns - 1, turns]],
      ];
      for (const [before, after, moments] of changes) {
        for (const moment of moments) {
          [unfused.value, next.value, turnsLeft.value] = [before, after, moment];
          isStopped(call, i);
        }
      }
    });
    [unfused.value, turnsLeft.value] = [NO_FUNCTION, 0];
  });

  test('a module that cannot work out its constants says why, and can be tried again', () => {
    const run = lazyRunner(bytes.toString('base64'));
    const start = () => run(() => 'started');
    unfusedAtStart = EVERY_FUNCTION;
    let outcome;
    try {
      outcome = start();
    } catch (error) {
      outcome = error.code ?? error;
    }
    unfusedAtStart = NO_FUNCTION;
    expect(outcome).toBe(
      instances.at(-1).exports.has_rounded.value ? 'UNFUSED_PRODUCT' : 'started',
    );
    expect(start()).toBe('started');
    // The other tests look for the library's own instance.
    instances.splice(outcome === 'started' ? -1 : -2);
  });
});
