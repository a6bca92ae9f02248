import { createDiffieHellman, getDiffieHellman } from 'node:crypto';
import * as modp from 'splitbase/modp.js';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { listenTo } from '../support/watch.js';
import { dsaParameters, TINY } from '../support/groups.js';
import { modPow, seeded, toBigint, toBytes } from '../support/random.js';

const { ffdhe2048, modpGroup } = modp;
const random = seeded('diffie-hellman');
const DSA = dsaParameters('1024/160');

test.each([
  ['modp1536', 'modp5'],
  ['modp2048', 'modp14'],
  ['modp3072', 'modp15'],
])('%s agrees with node:crypto', (name, theirName) => {
  const [group, peer] = [modp[name], getDiffieHellman(theirName)];
  const { secretKey, publicKey } = group.keygen();
  const theirKey = peer.generateKeys();
  const shared = new Uint8Array(peer.computeSecret(publicKey));
  expect(group.getSharedSecret(secretKey, theirKey)).toEqual(shared);
  expect(toBigint(group.getPublicKey(peer.getPrivateKey()))).toBe(toBigint(theirKey));
});

test('a group of order q that node:crypto made agrees with it', () => {
  const { p, g } = DSA;
  const peer = createDiffieHellman(toBytes(p, 128), toBytes(g, 128));
  const group = modpGroup(DSA);
  const { secretKey, publicKey } = group.keygen();
  const shared = group.getSharedSecret(secretKey, peer.generateKeys());
  expect(shared).toEqual(new Uint8Array(peer.computeSecret(publicKey)));
});

// RFC 7919, appendix A, asks for 225, 275, 325, 375 and 400 bits.
test.each([
  ['ffdhe2048', ffdhe2048, 29],
  ['ffdhe3072', modp.ffdhe3072, 35],
  ['ffdhe4096', modp.ffdhe4096, 41],
  ['ffdhe6144', modp.ffdhe6144, 47],
  ['ffdhe8192', modp.ffdhe8192, 50],
  ['another safe prime', modpGroup({ p: modp.modp1536.p, q: modp.modp1536.q, g: 9n }), 29],
  ['a group with a short q', modpGroup(dsaParameters('2048/256')), 32],
])('a new key in %s has the right length', (_, group, length) => {
  const { secretKey, publicKey } = group.keygen();
  expect(secretKey).toHaveLength(length);
  expect(publicKey).toEqual(group.toBytes(modPow(group.g, toBigint(secretKey), group.p)));
  expect(group.keygen().secretKey).not.toEqual(secretKey);
});

describe.each([
  ['ffdhe2048', ffdhe2048],
  ['1024/160', modpGroup(DSA)],
])('%s', (_, group) => {
  const { p, q, g } = group;
  const [width, orderWidth] = [p, q].map((n) => Math.ceil(n.toString(16).length / 2));
  const key = toBytes(7n, 20);

  test('keys of every length give the right powers, before its table is built and after', () => {
    const onTable = vi.fn();
    onTestFinished(listenTo('table_apply', onTable));
    const edges = [Uint8Array.of(1), toBytes(1n, orderWidth), toBytes(q - 1n, orderWidth)];
    const short = Array.from({ length: 100 }, (__, i) =>
      toBytes(1n + random.below(255n), 1 + (i % 19)),
    );
    for (const secret of [...edges, ...short, random.bytes(19), ...edges]) {
      const power = toBytes(modPow(g, toBigint(secret), p), width);
      expect(group.getPublicKey(secret)).toEqual(power);
      if (edges.includes(secret))
        expect(group.getSharedSecret(secret, group.toBytes(g))).toEqual(power);
    }
    expect(onTable.mock.calls.length).toBeGreaterThan(0);
    expect(onTable.mock.calls.length).toBeLessThan(100);
  });

  test('a secret key must be bytes from 1 to q - 1', () => {
    const outside = [0n, q, q + 1n].map((x) => toBytes(x, orderWidth));
    for (const secret of [...outside, new Uint8Array(0), toBytes(1n, orderWidth + 1), 7n]) {
      expect(() => group.getPublicKey(secret)).toThrow(/^secretKey must be/);
      expect(() => group.getSharedSecret(secret, group.toBytes(g))).toThrow(/^secretKey must be/);
    }
  });

  test("the peer's key must have order q", () => {
    const outside = [0n, 1n, p - 1n, p, p + 1n, p - g].map((y) => toBytes(y, width));
    for (const peer of [...outside, new Uint8Array(0), Uint8Array.of(1), toBytes(g, width + 1), g])
      expect(() => group.getSharedSecret(key, peer)).toThrow(/^publicKey must be/);
  });
});

test("every peer's key of a tiny group is judged as BigInt judges it", () => {
  const group = modpGroup(TINY);
  for (let y = 0n; y < 2100n; y++) {
    const share = () => toBigint(group.getSharedSecret(Uint8Array.of(77), toBytes(y, 2)));
    const isValid = y > 1n && y < TINY.p && modPow(y, TINY.q, TINY.p) === 1n;
    if (isValid) expect(share()).toBe(modPow(y, 77n, TINY.p));
    else expect(share).toThrow(RangeError);
  }
});

test.each([
  [{ p: 23n, g: 4n }, /needs a group with q/],
  [{ p: 23n, q: 11n }, /needs a group with q/],
  [{ p: 23n, q: 11n, g: 1n }, /a g other than 1/],
  [{ p: 23n, q: 22n, g: 5n }, /^q must be an odd prime/],
  [{ p: 23n, q: 2n, g: 22n }, /^q must be an odd prime/],
  [{ p: 31n, q: 15n, g: 9n }, /^q must be an odd prime/],
  [{ p: 2047n, q: 11n, g: 2n }, /^p must be prime/],
])('a group that is not fit for it is refused: %#', (parameters, message) => {
  const group = modpGroup(parameters);
  const one = Uint8Array.of(1);
  expect(group.keygen).toThrow(message);
  expect(() => group.getPublicKey(one)).toThrow(message);
  expect(() => group.getSharedSecret(one, Uint8Array.of(4))).toThrow(message);
});
