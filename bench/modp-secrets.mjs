// Secrets modulo p: Diffie-Hellman against node:crypto, and what DSA's checks cost. With
// SPLITBASE_BASELINE, signing also races another build.
import assert from 'node:assert/strict';
import { createDiffieHellman, randomBytes } from 'node:crypto';
import { dsa } from 'splitbase/dsa.js';
import { ffdhe2048, ffdhe3072, ffdhe4096 } from 'splitbase/modp.js';
import { dsaParameters } from '../tests/support/groups.js';
import { bitsOf, seeded, toBytes } from '../tests/support/random.js';
import { importBaseline } from './support/baseline.mjs';
import { compare, printComparisons } from './support/compare.mjs';
import { race } from './support/race.mjs';
import { printTable } from '../scripts/report.mjs';

const baseline = await importBaseline('dsa.js');
const SIZES = ['2048/256', '3072/256'];

/** node:crypto gets secrets as long as ours, and makes no key object. */
function exchangeRows([name, group]) {
  const { secretKey, publicKey } = group.keygen();
  const peer = createDiffieHellman(toBytes(group.p, bitsOf(group.p) / 8), 2);
  function keygenInNode(secret = randomBytes(secretKey.length)) {
    peer.setPrivateKey(secret);
    return peer.generateKeys();
  }
  assert.deepEqual(new Uint8Array(keygenInNode(secretKey)), publicKey);
  return [
    ...compare(`${name} keygen`, () => group.keygen(), [['node:crypto', () => keygenInNode()]]),
    ...compare(`${name} getSharedSecret`, () => group.getSharedSecret(secretKey, publicKey), [
      ['node:crypto, which checks no subgroup', () => peer.computeSecret(publicKey)],
    ]),
  ];
}

function signingRows(size) {
  const [ours, theirs] = [dsa, baseline.dsa].map((make) => {
    const scheme = make(dsaParameters(size));
    const random = seeded(size);
    const signer = scheme.createSigner(scheme.keygen(random.bytes(scheme.lengths.seed)).secretKey);
    const messages = Array.from({ length: 64 }, () => random.bytes(32));
    return (i) => signer.sign(messages[i % 64]);
  });
  return compare(`DSA ${size} signer.sign`, ours, [['baseline', theirs]]);
}

// A copy of the parameters is checked afresh. The first row's first test runs on cold code.
function primalityRow(size) {
  const test = (checkPrime) => () => dsa({ ...dsaParameters(size) }, { checkPrime });
  test(false)();
  const start = performance.now();
  test(true)();
  const first = performance.now() - start;
  const { plain, tested } = race({ plain: test(false), tested: test(true) });
  return [size, plain / 1000, (tested - plain) / 1000, first];
}

printTable(
  ['DSA', 'dsa(), ms', 'Testing p and q, ms', 'The first such test, ms'],
  SIZES.map(primalityRow),
);
printComparisons([
  ...Object.entries({ ffdhe2048, ffdhe3072, ffdhe4096 }).flatMap(exchangeRows),
  ...(baseline ? SIZES.flatMap(signingRows) : []),
]);
