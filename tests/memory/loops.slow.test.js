// A finalizer never runs inside a synchronous loop, so what such a loop leaves behind must be bounded.
import { harden } from 'splitbase';
import { dsa } from 'splitbase/dsa.js';
import { describe, expect, test } from 'vitest';
import { referenceSign } from '../support/dsa.js';
import { dsaParameters, TINY } from '../support/groups.js';
import { modPow, toBytes, utf8 } from '../support/random.js';
import { CURVES } from '../support/schemes.js';
import { callsOf, heldByJavaScript, modules, whenCalled } from '../support/watch.js';

const MIB = 2 ** 20;
const MESSAGE = utf8('message');

function repeat(count, step) {
  for (let i = 0; i < count; i++) step(i);
}

/**
 * Runs `step` on more tables than the cache has room for, and then on half as many again. It must
 * build one each time, or the loop would prove nothing.
 */
function expectBounded(count, step) {
  const held = () => [modules.totalBytes(), heldByJavaScript()];
  const start = held();
  repeat(count, step);
  const full = held();
  expect(callsOf('table_create', () => repeat(count / 2, step))).toBeGreaterThanOrEqual(count / 2);
  const end = held();
  expect(end[0]).toBe(full[0]);
  expect(end[1] - full[1]).toBeLessThan(MIB);
  // The cache's 32 MiB, and in a module a quarter more for its last growth.
  expect(end[0] - start[0]).toBeLessThan(42 * MIB);
  expect(end[1] - start[1]).toBeLessThan(32 * MIB);
}

describe('precompute', () => {
  const [{ ours, noble }] = CURVES;
  const newPoint = () => ours.Point.BASE.double().precompute(8);
  const product = noble.Point.BASE.multiply(10n).toHex();
  const use = (point) => expect(point.multiply(5n).toHex()).toBe(product);

  test('on a new point each time', () => expectBounded(280, () => use(newPoint())));

  test('on one point again and again keeps one table', () => {
    const point = newPoint();
    use(point);
    expect(callsOf('table_free', () => repeat(50, () => use(point.precompute(8))))).toBe(50);
  });

  test('a table in use stays, and one that was dropped comes back after a few uses', () => {
    const [busy, idle] = [newPoint(), newPoint()];
    [busy, idle].forEach(use);
    const built = callsOf('table_create', () => repeat(280, () => [newPoint(), busy].forEach(use)));
    expect(built).toBe(280);
    expect(callsOf('table_create', () => use(idle))).toBe(0);
    expect(callsOf('table_create', () => repeat(100, () => use(idle)))).toBe(1);
    expect(callsOf('table_apply', () => use(idle))).toBe(1);
  });
});

describe.each([
  ['1024/160', dsaParameters('1024/160'), 220],
  ['a tiny group', TINY, 540],
])('dsa(params) on %s', (_, parameters, count) => {
  const { lengths } = dsa({ ...parameters });
  const secretKey = toBytes(7n, lengths.secretKey);
  const publicKey = toBytes(modPow(parameters.g, 7n, parameters.p), lengths.publicKey);
  const signature = referenceSign(parameters, 'sha256', secretKey, MESSAGE);
  const verifyOn = (scheme) => expect(scheme.verify(signature, MESSAGE, publicKey)).toBe(true);

  test('signs, and a signer outlives its table', () => {
    const signer = harden(dsa({ ...parameters })).createSigner(secretKey);
    expectBounded(count, () =>
      expect(dsa({ ...parameters }).sign(MESSAGE, secretKey)).toEqual(signature),
    );
    const rebuilt = callsOf('table_create', () => expect(signer.sign(MESSAGE)).toEqual(signature));
    expect(rebuilt).toBeGreaterThan(0);
  });

  test('verifies once with no table, and keeps nothing', () => {
    const before = heldByJavaScript();
    expect(callsOf('table_create', () => repeat(100, () => verifyOn(dsa({ ...parameters }))))).toBe(
      0,
    );
    expect(heldByJavaScript() - before).toBeLessThan(MIB);
  });

  test("a scheme that is kept gets its generator's table, once", () => {
    const scheme = dsa({ ...parameters });
    expect(callsOf('table_create', () => repeat(1000, () => verifyOn(scheme)))).toBe(1);
  });
});

test('hardening a scheme again builds nothing, and keeps nothing', () => {
  const [{ ours, noble }] = CURVES;
  const key = toBytes(7n, 32);
  const signature = noble.sign(MESSAGE, key);
  const step = () => expect(harden(ours).sign(MESSAGE, key)).toEqual(signature);
  repeat(300, step);
  const before = heldByJavaScript();
  expect(callsOf('table_create', () => repeat(500, step))).toBe(0);
  expect(heldByJavaScript() - before).toBeLessThan(MIB);
});

test('a hardened batch holds copies of only a few messages at a time', () => {
  const [{ ours, noble }] = CURVES;
  const [key, message] = [toBytes(7n, 32), new Uint8Array(MIB / 4)];
  const signer = harden(ours).createSigner(key);
  signer.sign(message);
  const held = [];
  const before = heldByJavaScript();
  const signatures = whenCalled(
    'dsa_verify_message',
    () => held.push(heldByJavaScript() - before),
    () => signer.signBatch(Array(32).fill(message)),
  );
  expect(signatures).toEqual(Array(32).fill(noble.sign(message, key)));
  expect(held).toHaveLength(32);
  expect(Math.max(...held)).toBeLessThan(3 * MIB);
});
