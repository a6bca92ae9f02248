// Mutates our own key files. FUZZ_RUNS raises the number of runs, and FUZZ_SEED picks other ones.
import { ed25519, x25519 } from '@noble/curves/ed25519.js';
import fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import { hex, modPow, toBigint } from '../support/random.js';
import {
  certificateOf,
  CURVES,
  der,
  derInteger,
  dsaKey,
  findDsaParameters,
  explicitAlgorithm,
  pem,
  seededKey,
  spki,
  sshFiles,
  x25519Key,
} from './fixtures.js';
import { cappedImporter } from './capped.js';

const RUNS = Number(process.env.FUZZ_RUNS ?? 500);
const SETTINGS = { numRuns: RUNS, seed: Number(process.env.FUZZ_SEED ?? 8) };
const TEST_LIMIT = 120_000 + 50 * RUNS;
const CODES = ['MALFORMED', 'ENCRYPTED', 'UNSUPPORTED', 'AMBIGUOUS', 'MISMATCH', 'INVALID'];

const params = findDsaParameters(1024, 160);
const dsa = dsaKey(params, params.q / 3n);
const FIXTURES = [...Object.keys(CURVES).map((name) => seededKey(name, 'fuzz')), dsa];
const filesLike = (pattern) =>
  [...FIXTURES, x25519Key('fuzz')].flatMap(({ files }) =>
    Object.entries(files)
      .filter(([format]) => pattern.test(format))
      .map(([, file]) => file),
  );
const TRADITIONAL_DSA = der(
  0x30,
  ...[0n, params.p, params.q, params.g, dsa.y, params.q / 3n].map(derInteger),
);
const DER_SEEDS = [
  ...filesLike(/der$/),
  ...filesLike(/spki-der/).map((file) => certificateOf(file)),
  TRADITIONAL_DSA,
  spki(explicitAlgorithm('p256'), FIXTURES[0].point),
];
const SSH_SEEDS = FIXTURES.filter(({ key }) => key.algorithm !== 'secp256k1').map((fixture) =>
  sshFiles(fixture),
);
const JWK_SEEDS = filesLike(/^jwk/);
const TEXT_SEEDS = [
  ...filesLike(/pem$/),
  ...SSH_SEEDS.flatMap((files) => [files.secret, files.public]),
  ...JWK_SEEDS.map((jwk) => JSON.stringify(jwk)),
  ...DER_SEEDS.flatMap((bytes) => [hex(bytes), Buffer.from(bytes).toString('base64')]),
];

const importer = await cappedImporter({ milliseconds: 20_000, megabytes: 128 });
afterAll(() => importer.close());

function expectValid({ algorithm, publicKey, secretKey, params }) {
  if (algorithm === 'dsa') {
    const { p, q, g } = params;
    const y = toBigint(publicKey);
    expect([y > 1n && y < p, modPow(y, q, p)]).toEqual([true, 1n]);
    if (secretKey) expect(modPow(g, toBigint(secretKey), p)).toBe(y);
  } else if (algorithm === 'x25519') {
    expect(x25519.getSharedSecret(new Uint8Array(32), publicKey)).toHaveLength(32);
    if (secretKey) expect(publicKey).toEqual(x25519.getPublicKey(secretKey));
  } else if (secretKey) {
    expect(publicKey).toEqual(CURVES[algorithm].noble.getPublicKey(secretKey));
  } else {
    const { noble } = CURVES[algorithm];
    expect(noble.Point.fromBytes(publicKey).toBytes()).toEqual(publicKey);
    if (noble === ed25519) expect(noble.Point.fromBytes(publicKey).isSmallOrder()).toBe(false);
  }
}

/** Any input gives a valid key, or an error of ours that quotes nothing. */
async function expectKeyOrRefusal(source) {
  const { key, error } = await importer.importKey(source);
  if (key) return expectValid(key);
  expect(
    CODES.map((code) => `KEY_${code}`),
    error.stack,
  ).toContain(error.code);
  expect(error.message).not.toMatch(/[\w+/-]{20}/);
}

const fuzz = (sources) => fc.assert(fc.asyncProperty(sources, expectKeyOrRefusal), SETTINGS);
const place = fc.noBias(fc.nat(4095));

/** Up to four times, replaces a short run of items with something from `insertions`. */
function spliced(seeds, insertions) {
  const edit = fc.tuple(place, fc.constantFrom(0, 1, 1, 1, 2, 4, 32, 4096), insertions);
  return fc
    .tuple(fc.constantFrom(...seeds), fc.array(edit, { minLength: 1, maxLength: 4 }))
    .map(([seed, edits]) =>
      edits.reduce(
        (items, [at, count, added]) => items.toSpliced(at % (items.length + 1), count, ...added),
        [...seed],
      ),
    );
}

const TAGS = [0x02, 0x03, 0x04, 0x05, 0x06, 0x30, 0x81, 0xa0, 0xa1];
const byte = fc.oneof(fc.nat(255), fc.constantFrom(0, 1, 0x7f, 0x80, 0x82, 0x84, 0xff, ...TAGS));
const someBytes = fc.array(byte, { maxLength: 3 });

/** Every element of good DER, keys within keys included, as [tag, children or content]. */
function parse(bytes) {
  const elements = [];
  for (let at = 0; at < bytes.length;) {
    const extra = bytes[at + 1] & 0x80 ? bytes[at + 1] & 0x7f : 0;
    const start = at + 2 + extra;
    const end = start + (extra ? Number(toBigint(bytes.slice(at + 2, start))) : bytes[at + 1]);
    const [tag, content] = [bytes[at], bytes.slice(start, end)];
    const isNested = tag & 0x20 || (tag === 0x04 && elements.at(-1)?.[0] === 0x30);
    elements.push([tag, isNested ? parse(content) : content]);
    at = end;
  }
  return elements;
}

const flatten = (elements) =>
  elements.flatMap((node) => [node, ...(Array.isArray(node[1]) ? flatten(node[1]) : [])]);

/** Rewrites one element and mends the lengths around it, which gets past the outer checks. */
function rebuild(elements, target, change) {
  const write = (node) => {
    const content = Array.isArray(node[1]) ? rebuild(node[1], target, change) : node[1];
    return node === target ? change(node[0], content) : der(node[0], content);
  };
  return Buffer.concat(elements.map(write));
}

const TREES = DER_SEEDS.map(parse);
const NODES = TREES.flatMap(flatten);
const elementChange = fc.oneof(
  fc.constant(() => new Uint8Array(0)),
  fc.constant((tag) => der(tag)),
  fc.constant((tag, content) => Buffer.concat([der(tag, content), der(tag, content)])),
  fc.constantFrom(...TAGS).map((tag) => (_, content) => der(tag, content)),
  fc.constantFrom(...NODES).map((node) => () => rebuild([node])),
  fc.tuple(place, fc.nat(2), someBytes).map(
    ([at, count, added]) =>
      (tag, content) =>
        der(
          tag,
          Uint8Array.from([...content].toSpliced(at % (content.length + 1), count, ...added)),
        ),
  ),
);

const WORDS = [
  '-----',
  '-----BEGIN ',
  '-----END ',
  'KEY',
  '\n',
  '\\',
  '\\n',
  '\\u00',
  '=',
  '"',
  '{',
  '}',
  '{"keys":[',
  ']',
  ',',
  'null',
  '0x',
  '#',
  ' //',
  ' /*',
  '<!--',
  '\0',
  '\ufeff',
  '\ud800',
];

describe('a mutated file gives a valid key or a clear refusal', { timeout: TEST_LIMIT }, () => {
  test('DER, byte by byte', () =>
    fuzz(spliced(DER_SEEDS, someBytes).map((bytes) => Uint8Array.from(bytes))));

  test('DER, element by element', () =>
    fuzz(
      fc.tuple(fc.constantFrom(...TREES), place, elementChange).map(([tree, at, change]) => {
        const nodes = flatten(tree);
        return pem('PRIVATE KEY', rebuild(tree, nodes[at % nodes.length], change));
      }),
    ));

  test('OpenSSH, byte by byte', () =>
    fuzz(
      spliced(
        SSH_SEEDS.map(({ bytes }) => bytes),
        someBytes,
      ).map((bytes) => pem('OPENSSH PRIVATE KEY', bytes)),
    ));

  test('text, in three encodings', () => {
    const insertions = fc.oneof(
      fc.string({ maxLength: 2 }),
      fc.constantFrom(...WORDS, ...TEXT_SEEDS),
    );
    const encodings = fc.constantFrom(undefined, 'utf8', 'utf16le');
    return fuzz(
      fc
        .tuple(spliced(TEXT_SEEDS, insertions), encodings)
        .map(([characters, encoding]) =>
          encoding
            ? new Uint8Array(Buffer.from(characters.join(''), encoding))
            : characters.join(''),
        ),
    );
  });

  test('JWK, member by member', () => {
    const names = fc.constantFrom('kty', 'crv', 'x', 'y', 'd', 'keys', 'crypto');
    const values = fc.oneof(
      fc.jsonValue({ maxDepth: 2 }),
      fc.base64String({ maxLength: 96 }),
      fc.constantFrom(undefined, 'constructor', JWK_SEEDS, ...JWK_SEEDS.flatMap(Object.values)),
    );
    const changes = fc.dictionary(names, values, { minKeys: 1, maxKeys: 2 });
    return fuzz(
      fc
        .tuple(fc.constantFrom(...JWK_SEEDS), changes)
        .map(([jwk, change]) => ({ ...jwk, ...change })),
    );
  });
});

describe('a full-size file stays under the caps', () => {
  const fill = (word, start = '') => start.padEnd(2 ** 20, word);
  const huge = (tag, ...parts) => {
    const content = Buffer.concat(parts);
    return Buffer.concat([
      Buffer.from([tag, 0x83, content.length >> 16, content.length >> 8, content.length]),
      content,
    ]);
  };
  const number = huge(0x02, Buffer.alloc(170_000, 0x7f));

  test.each([
    ...WORDS,
    ' ',
    'A',
    '0',
    '[',
    '{ ',
    '{"a":',
    '{"a":1}',
    '{"kty":1}',
    '{/*',
    'a /* <!-- ',
    '{\\n',
    '-BEGIN A-',
    '-BEGIN KEY--END KEY-',
    '-BEGIN ',
    'a.',
    '\\"',
    '#=',
    '#a="\n',
    "#a='",
    '\n;',
    'ssh-',
    'ssh-a AAAA ',
    'a=',
    'a: ',
    'eyJa.',
    '---END ',
    '-BEGIN CERTIFICATE--END A-',
  ])('%j, repeated', async (word) => {
    await expectKeyOrRefusal(fill(word));
    await expectKeyOrRefusal(`${fill(word, '{"a":"kty","b":').slice(0, -1)}}`);
    await expectKeyOrRefusal(`${fill(word, '-----BEGIN PRIVATE KEY-----').slice(0, -9)}-END KEY-`);
  });

  test.each([
    ['huge DSA numbers', huge(0x30, ...Array(6).fill(number))],
    [
      'a huge OID',
      huge(
        0x30,
        huge(0x30, huge(0x06, Buffer.alloc(1_000_000, 0xff))),
        Buffer.from('030100', 'hex'),
      ),
    ],
    ['countless integers', huge(0x30, Buffer.alloc(999_999, '020100', 'hex'))],
    ['a length of 127 bytes', Buffer.from(`30ff02${'ff'.repeat(200)}`, 'hex')],
  ])('%s', (_, bytes) => expectKeyOrRefusal(new Uint8Array(bytes)));
});
