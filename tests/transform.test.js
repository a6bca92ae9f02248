// The transform and the link, on a made-up install. tests/accelerate has the real libraries.
import { cpSync, mkdtempSync, readFileSync, rmSync, appendFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { SplitbaseError } from 'splitbase';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { isFrom } from '../accelerate/library.ts';
import { createLink } from '../accelerate/runtime/link.ts';
import { INVALID_VALUE, plan, QUIRK, unlessInvalid } from '../accelerate/runtime/patch.ts';
import { FILTER, transform } from '../accelerate/transform.ts';

const NOBLE = fileURLToPath(new URL('../node_modules/@noble/curves', import.meta.url));
const FILE = 'abstract/weierstrass.js';
const work = mkdtempSync(join(tmpdir(), 'splitbase-'));
afterAll(() => rmSync(work, { recursive: true }));

/** Transforms a file of a new copy of noble-curves, which `change` may alter first. */
function transformCopy(change = () => {}, read = (source) => source) {
  const root = join(mkdtempSync(join(work, 'app-')), '@noble/curves');
  cpSync(NOBLE, root, { recursive: true, filter: (path) => !/\.(ts|map)$/.test(path) });
  change(root);
  const source = read(readFileSync(join(root, FILE), 'utf8'));
  return { source, ...transform(join(root, FILE), source, (format) => `// ${format}`) };
}

const manifestWith = (changes) => (root) => {
  const path = join(root, 'package.json');
  writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, 'utf8')), ...changes }));
};

describe('the transform', () => {
  test('edits a published file, and keeps its lines', () => {
    const { source, code, copy } = transformCopy();
    expect(copy).toMatchObject({ name: '@noble/curves', accelerated: true });
    const lineOf = (text) =>
      text.split('\n').findIndex((line) => line.includes('function getWLengths('));
    expect(lineOf(code)).toBe(lineOf(source));
    expect(code).toMatch(/__splitbase[^]*\/\/ module\n$/);
  });

  test.each([
    ['the file is patched', (root) => appendFileSync(join(root, FILE), ' '), /differ/],
    [
      'a file that it uses is patched',
      (root) => appendFileSync(join(root, 'utils.js'), ' '),
      /differ/,
    ],
    ['a file is missing', (root) => rmSync(join(root, 'abstract/curve.js')), /differ/],
    ['it claims another listed version', manifestWith({ version: '2.0.1' }), /differ/],
    ['the version is new', manifestWith({ version: '2.99.0' }), /not been tested/],
    [
      'the version is a name that objects inherit',
      manifestWith({ version: 'constructor' }),
      /not been tested/,
    ],
    ['it is a fork', manifestWith({ name: '@noble/curves-fork' }), /fork/],
  ])('leaves a file alone if %s', (_, change, reason) => {
    const { code, copy } = transformCopy(change);
    expect([code, copy.accelerated]).toEqual([undefined, false]);
    expect(copy.reason).toMatch(reason);
  });

  test.each([
    ['the same file', FILE, FILE],
    ['a file that it uses', 'utils.js', FILE],
    ['a file that has not been loaded', 'ed25519.js', 'ed25519.js'],
  ])('sees a patch to %s while a bundler watches', (_, patched, loaded) => {
    const root = transformCopy().copy.path;
    appendFileSync(join(root, patched), ' ');
    const path = join(root, loaded);
    const { code, copy } = transform(path, readFileSync(path, 'utf8'), () => '');
    expect([code === undefined, copy.reason]).toEqual([true, expect.stringMatching(/differ/)]);
  });

  test('reads a package.json that starts with a byte order mark, as Node does', () => {
    const { copy } = transformCopy((root) => {
      const path = join(root, 'package.json');
      writeFileSync(path, `\uFEFF${readFileSync(path, 'utf8')}`);
    });
    expect(copy.accelerated).toBe(true);
  });

  test('leaves a file alone if another hook has changed it', () => {
    const { code, copy } = transformCopy(undefined, (source) => `${source} `);
    expect([code, copy.accelerated]).toEqual([undefined, false]);
  });

  test.each([
    ['/app/node_modules/@noble/curves/esm/secp256k1.js', true],
    ['C:\\app\\node_modules\\@noble\\curves\\abstract\\edwards.js', true],
    ['/app/node_modules/.pnpm/@noble+curves@1.2.0/node_modules/@noble/curves/ed25519.js', true],
    ['/cache/npm/@noble/secp256k1/2.3.0/index.js', true],
    ['/app/node_modules/@noble/curves/bls12-381.js', false],
    ['/app/node_modules/@noble/ed25519/node_modules/other/index.js', false],
    ['/app/src/secp256k1.js', false],
  ])('FILTER on %s is %s', (path, matches) => expect(FILTER.test(path)).toBe(matches));

  test('versions are compared as numbers', () => {
    const pairs = [
      ['1.10.0', '1.9.7'],
      ['1.9.7', '1.9.7'],
      ['1.9.7', '2.0.0'],
      ['2.0.0', '2.0.1'],
    ];
    expect(pairs.map((pair) => isFrom(...pair))).toEqual([true, true, false, false]);
  });
});

describe('a seam', () => {
  function seamTo(attempt, host) {
    const patches = () => ({ patch: () => plan(['p256'], () => ({ attempt })) });
    return createLink({ patches, supply: () => ({}), ...host })('folder', 'patch', () => null);
  }
  const throwing = (error) =>
    vi.fn(() => {
      throw error;
    });

  test('gives any answer, even a false one, and nothing for a refusal', () => {
    const seam = seamTo((value) => value);
    const answers = [false, 0n, null, QUIRK].map((value) => seam('attempt', value));
    expect(answers).toEqual([false, 0n, null, undefined]);
  });

  test('leaves calls to the library until the curve has come', () => {
    const supply = vi.fn();
    const seam = seamTo(() => 'answer', { supply });
    expect(seam('attempt')).toBeUndefined();
    supply.mockReturnValue({});
    expect(seam('attempt')).toBe('answer');
  });

  test.each(['WASM_UNAVAILABLE', 'WASM_BLOCKED', 'OUT_OF_MEMORY', 'NO_RANDOMNESS'])(
    'leaves all calls to the library after %s',
    (code) => {
      const attempt = throwing(new SplitbaseError(code, ''));
      const seam = seamTo(attempt);
      expect([seam('attempt'), seam('attempt')]).toEqual([undefined, undefined]);
      expect(attempt).toHaveBeenCalledOnce();
    },
  );

  test.each([
    new SplitbaseError('MEMORY_FAULT', ''),
    new RangeError(),
    new WebAssembly.RuntimeError(),
  ])('throws %s each time', (error) => {
    const seam = seamTo(throwing(error));
    for (let i = 0; i < 2; i++) expect(() => seam('attempt')).toThrow(error);
  });

  test('a RangeError is a refusal only if the value is not valid', () => {
    expect(unlessInvalid(throwing(new RangeError()), () => false)).toBe(INVALID_VALUE);
    expect(() => unlessInvalid(throwing(new RangeError()), () => true)).toThrow(RangeError);
    expect(() => unlessInvalid(throwing(new TypeError()), () => false)).toThrow(TypeError);
  });
});
