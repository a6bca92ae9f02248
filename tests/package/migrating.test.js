// docs/migrating.md promises every difference, so it must name whatever noble-curves has and we lack.
import { readFileSync } from 'node:fs';
import * as nobleEd25519 from '@noble/curves/ed25519.js';
import * as nobleNist from '@noble/curves/nist.js';
import * as nobleSecp256k1 from '@noble/curves/secp256k1.js';
import { expect, test } from 'vitest';
import * as ed25519 from 'splitbase/ed25519.js';
import * as nist from 'splitbase/nist.js';
import * as secp256k1 from 'splitbase/secp256k1.js';

const guide = readFileSync(new URL('../../docs/migrating.md', import.meta.url), 'utf8');

function membersOf(value) {
  const isBase = [null, undefined, Object.prototype, Function.prototype].includes(value);
  return isBase
    ? []
    : [...Object.getOwnPropertyNames(value), ...membersOf(Object.getPrototypeOf(value))];
}

function partsOf(scheme) {
  const { utils, lengths, hash, Point, Signature } = scheme;
  const signature = Signature && new Signature(1n, 1n);
  return [
    scheme,
    utils,
    lengths,
    hash,
    Point,
    Point?.BASE,
    Point?.Fp,
    Point?.CURVE?.(),
    Signature,
    signature,
  ];
}

test.each([
  ['nist.js', nobleNist, nist],
  ['secp256k1.js', nobleSecp256k1, secp256k1],
  ['ed25519.js', nobleEd25519, ed25519],
])('the guide names each public member of %s that is missing', (_, theirs, ours) => {
  const missing = Object.keys(theirs).filter((name) => !(name in ours));
  for (const [name, scheme] of Object.entries(ours)) {
    const ourParts = partsOf(scheme);
    partsOf(theirs[name]).forEach((part, i) => {
      missing.push(...membersOf(part).filter((member) => !(member in ourParts[i])));
    });
  }
  expect(missing).not.toEqual([]);
  const isNamed = (name) => new RegExp(`[\`.]${name}\``).test(guide);
  expect(missing.filter((name) => !name.startsWith('_') && !isNamed(name))).toEqual([]);
});
