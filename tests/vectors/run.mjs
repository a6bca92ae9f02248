// Checks the built package against public conformance files: npm run check -- vectors DIR
// docs/testing.md lists the files and their sources.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { arithmetic } from 'splitbase';
import { dsa } from 'splitbase/dsa.js';
import { ed25519 } from 'splitbase/ed25519.js';
import { modp2048 } from 'splitbase/modp.js';
import { p256, p384, p521 } from 'splitbase/nist.js';
import { schnorr } from 'splitbase/secp256k1.js';
import { outcome } from '../support/outcome.js';
import { bitsOf, fromHex, toBytes, utf8 } from '../support/random.js';
import { RFC_9380_FILES } from './rfc9380.mjs';

const CURVES = { 'P-256': p256, 'P-384': p384, 'P-521': p521 };
const number = (digits) => BigInt(`0x${digits}`);
const lines = (text) => text.split(/\r?\n/).filter((line) => line.trim());

/** Yields a NIST response file's fields each time that it sets `last`. Earlier fields persist. */
function* nistCases(text, last) {
  const fields = {};
  for (const line of lines(text)) {
    const [, heading] = /^\[((?:[PKB]-|mod).*)\]/.exec(line) ?? [];
    const [, key, value] = /^(\w+) = (\w+)/.exec(line) ?? [];
    if (heading) {
      fields.curve = CURVES[heading.slice(0, 5)];
      fields.isSupported = heading.startsWith('mod') || heading.slice(0, 5) in CURVES;
      fields.hash = /SHA-(\d+)/.exec(heading)?.[1];
    }
    if (key) fields[key] = value;
    if (key === last && fields.isSupported) yield fields;
  }
}

/** A number that does not fit comes out longer. */
function fixed(digits, length) {
  return toBytes(number(digits), Math.max(length, Math.ceil(bitsOf(number(digits)) / 8)));
}

const scalarOf = (scheme, digits) => fixed(digits, scheme.lengths.secretKey);
const pointOf = (curve, x, y) => new Uint8Array([4, ...scalarOf(curve, x), ...scalarOf(curve, y)]);

const schemes = new Map();
function dsaOf({ P, Q, G }) {
  if (!schemes.has(G)) schemes.set(G, dsa({ p: number(P), q: number(Q), g: number(G) }));
  return schemes.get(G);
}

/** The answer of `verify`, which a verifier must give too. */
function verifyBothWays(scheme, signature, message, publicKey, options) {
  const answer = scheme.verify(signature, message, publicKey, options);
  const verifier = outcome(() => scheme.createVerifier(publicKey, { maxBytes: 16384 }));
  assert.equal(verifier !== 'throws' && verifier.verify(signature, message, options), answer);
  verifier.dispose?.();
  return answer;
}

function checkNistSignature(scheme, publicKey, { hash, Msg, R, S, Result }) {
  const signature = new Uint8Array([...scalarOf(scheme, R), ...scalarOf(scheme, S)]);
  const [message, options] =
    hash === '1'
      ? [createHash('sha1').update(fromHex(Msg)).digest(), { prehash: false }]
      : [fromHex(Msg), { hash: `sha${hash}` }];
  const answer = verifyBothWays(scheme, signature, message, publicKey, options);
  assert.equal(answer, Result === 'P');
}

// For each file: how to read its cases, and how to check one.
const FILES = {
  'ecdsa-KeyPair.rsp': [
    (text) => nistCases(text, 'Qy'),
    ({ curve, d, Qx, Qy }) =>
      assert.deepEqual(curve.getPublicKey(scalarOf(curve, d), false), pointOf(curve, Qx, Qy)),
  ],
  'ecdsa-PKV.rsp': [
    (text) => nistCases(text, 'Result'),
    ({ curve, Qx, Qy, Result }) =>
      assert.equal(curve.utils.isValidPublicKey(pointOf(curve, Qx, Qy)), Result === 'P'),
  ],
  'ecdsa-SigVer.rsp': [
    (text) => nistCases(text, 'Result'),
    (fields) =>
      checkNistSignature(fields.curve, pointOf(fields.curve, fields.Qx, fields.Qy), fields),
  ],
  'ecdh-primitive.rsp': [
    (text) => nistCases(text, 'ZIUT'),
    ({ curve, dIUT, QCAVSx, QCAVSy, ZIUT }) => {
      const shared = curve.getSharedSecret(scalarOf(curve, dIUT), pointOf(curve, QCAVSx, QCAVSy));
      assert.deepEqual(shared.subarray(1), scalarOf(curve, ZIUT));
    },
  ],
  'dsa-KeyPair.rsp': [
    (text) => nistCases(text, 'Y'),
    (fields) => {
      const publicKey = dsaOf(fields).getPublicKey(scalarOf(dsaOf(fields), fields.X));
      assert.deepEqual(publicKey, fixed(fields.Y, fields.P.length / 2));
    },
  ],
  'dsa-SigVer.rsp': [
    (text) => nistCases(text, 'Result'),
    (fields) => checkNistSignature(dsaOf(fields), fixed(fields.Y, fields.P.length / 2), fields),
  ],
  'bip340.csv': [
    (text) => lines(text).slice(1),
    (line) => {
      const cells = line.split(',');
      const [secretKey, publicKey, aux, message, signature] = cells.slice(1, 6).map(fromHex);
      assert.equal(verifyBothWays(schnorr, signature, message, publicKey), cells[6] === 'TRUE');
      if (!secretKey.length) return;
      assert.deepEqual(schnorr.getPublicKey(secretKey), publicKey);
      assert.deepEqual(schnorr.sign(message, secretKey, aux), signature);
    },
  ],
  'ed25519-sign.txt': [
    lines,
    (line) => {
      const [pair, publicKey, message, signed] = line.split(':').map(fromHex);
      const [secretKey, signature] = [pair.subarray(0, 32), signed.subarray(0, 64)];
      assert.deepEqual(ed25519.getPublicKey(secretKey), publicKey);
      assert.deepEqual(ed25519.sign(message, secretKey), signature);
      assert(verifyBothWays(ed25519, signature, message, publicKey, { zip215: false }));
    },
  ],
  'ed25519-zip215.json': [
    JSON.parse,
    ({ vk_bytes, sig_bytes, valid_zip215 }) => {
      const given = [fromHex(sig_bytes), utf8('Zcash'), fromHex(vk_bytes)];
      assert.equal(verifyBothWays(ed25519, ...given, { zip215: true }), valid_zip215);
      // Every key in the file has small order, which strict verification refuses.
      assert.equal(verifyBothWays(ed25519, ...given), false);
    },
  ],
  ...RFC_9380_FILES,
};

if (!process.argv[2]) {
  console.error(`Usage: npm run check -- vectors DIR\nDIR holds ${Object.keys(FILES).join(', ')}.`);
  process.exit(2);
}
// An engine chooses its modules, so a run that is meant for one set says which.
const kind = arithmetic(modp2048);
assert.equal(kind, process.env.SPLITBASE_ARITHMETIC ?? kind);
console.log(`On the ${kind} modules:`);
const folder = resolve(process.env.INIT_CWD ?? '.', process.argv[2]);
for (const [file, [read, check]] of Object.entries(FILES)) {
  const path = join(folder, file);
  let passed = 0;
  try {
    assert(existsSync(path), `there is no ${path}`);
    for (const item of read(readFileSync(path, 'utf8').replace(/^\ufeff/, ''))) {
      check(item);
      passed++;
    }
    assert(passed, 'it holds no case');
    console.log(`${file}: ${passed} cases pass`);
  } catch (error) {
    console.error(`${file} fails after ${passed} cases: ${error.message}`);
    process.exitCode = 1;
  }
}
