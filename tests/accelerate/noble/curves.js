// The suite for a version of @noble/curves. Two test files share the versions, for two cores.
import { beforeAll, describe, expect } from 'vitest';
import { isFrom } from '../../../accelerate/library.ts';
import { callsDuring } from '../support/differential.js';
import { testEdwards } from './curves-edwards.js';
import { testHashers } from './curves-hashers.js';
import { testOwnCurves, testOthers } from './curves-others.js';
import { testSchnorr, testWeierstrass } from './curves-weierstrass.js';

// The stock library is slow on the large curves, which run the same edits as the small ones.
const EFFORT = { secp256k1: 1, p256: 0.4, p384: 0.12, p521: 0.1 };

export function testNobleCurves({ version, has, load }) {
  const isVersion2 = isFrom(version, '2.0.0');
  const builds = isVersion2 ? { ESM: '' } : { ESM: 'esm/', CommonJS: '' };
  describe.each(Object.keys(builds))('%s', (build) => {
    const nist = isFrom(version, '1.9.0') ? ['nist'] : ['p256', 'p384', 'p521'];
    const parts = ['weierstrass', 'edwards', 'modular', 'curve', 'hash-to-curve'];
    const files = [...parts.map((part) => `abstract/${part}`), ...nist, 'secp256k1', 'ed25519'];
    const pathOf = (file) => `${builds[build]}${file}.js`;
    const suite = {
      from: (first) => isFrom(version, first),
      has: (file) => has(pathOf(file)),
      load: (...names) => load(...names.map(pathOf)),
      pair: () => suite.load(...files),
      // The builds differ only in how they name their imports.
      effort: isVersion2 ? 1.5 : build === 'ESM' ? 1 : 0.4,
    };
    // An app that only imports the library must not pay for loading splitbase.
    beforeAll(() => expect(callsDuring(suite.pair)).toEqual([]));
    for (const [name, effort] of Object.entries(EFFORT)) {
      describe(name, () => testWeierstrass(name, { ...suite, effort: effort * suite.effort }));
    }
    describe('schnorr', () => testSchnorr(suite));
    describe('ed25519', () => testEdwards(suite));
    describe('hashers', () => testHashers(suite));
    // Each new class builds a table in the stock library, so one build of a version is enough.
    if (build === 'ESM') describe('curves that an app defines', () => testOwnCurves(suite));
    describe('the rest', () => testOthers(suite));
  });
}
