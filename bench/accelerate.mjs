// Whole jobs in unmodified libraries, stock and accelerated, and what the hook adds to start-up.
// It needs `npm ci --ignore-scripts --prefix tests/hosts/app`. The suite "noble" has noble's rows.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { getDiffieHellman } from 'node:crypto';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { APP, FLAG, installSplitbase } from '../tests/hosts/app.js';
import { bytes, hex, message } from '../tests/hosts/app/jobs/inputs.js';
import { currentNode, nodeOfVersion } from '../tests/support/tools.js';
import { race } from './support/race.mjs';
import { figure, printTable } from '../scripts/report.mjs';

const RUNS = Number(process.env.RUNS ?? 1);
const TIMING = { seconds: RUNS, turnMilliseconds: 25 };
const STARTS = 12 * RUNS;
const PEOPLE = 64;
const NATS_USER = 20 << 3;

const require = createRequire(join(APP, '/'));

function people(make) {
  const all = Array.from({ length: PEOPLE }, (_, i) => make(bytes(i)));
  return (i) => all[i % PEOPLE];
}

/** Each loads its library, and returns the job. */
const JOBS = {
  'NATS: sign and verify'() {
    const { fromPublic, fromSeed } = require('@nats-io/nkeys');
    const { Codec } = require('./node_modules/@nats-io/nkeys/lib/codec.js');
    const user = people((seed) => fromSeed(Codec.encodeSeed(NATS_USER, seed)));
    const known = people((seed) =>
      fromPublic(fromSeed(Codec.encodeSeed(NATS_USER, seed)).getPublicKey()),
    );
    return (i) => assert(known(i).verify(message, user(i).sign(message)));
  },

  'TON: sign and verify'() {
    const { keyPairFromSeed, sign, signVerify } = require('@ton/crypto');
    const pair = people((seed) => keyPairFromSeed(Buffer.from(seed)));
    const text = Buffer.from(message);
    return (i) => assert(signVerify(text, sign(text, pair(i).secretKey), pair(i).publicKey));
  },

  'Algorand: sign and verify'() {
    const { mnemonicFromSeed, mnemonicToSecretKey, signBytes, verifyBytes } = require('algosdk');
    const account = people((seed) => mnemonicToSecretKey(mnemonicFromSeed(seed)));
    return (i) => assert(verifyBytes(message, signBytes(message, account(i).sk), account(i).addr));
  },

  'ethers 5: sign and recover'() {
    const { recoverAddress, SigningKey } = require('ethers-5').utils;
    const key = people((secret) => new SigningKey(secret));
    return (i) => recoverAddress(bytes(i), key(i).signDigest(bytes(i)));
  },

  "Cognito: a login's arithmetic"() {
    const { AuthenticationHelper } = require('amazon-cognito-identity-js');
    const { default: BigInteger } = require('amazon-cognito-identity-js/lib/BigInteger.js');
    const serverValue = new BigInteger(getDiffieHellman('modp15').generateKeys('hex'), 16);
    const salt = new BigInteger(hex(message), 16);
    const done = (error, key) => assert(!error && key);
    return (i) =>
      new AuthenticationHelper('pool').getPasswordAuthenticationKey(
        'user',
        `password ${i}`,
        serverValue,
        salt,
        done,
      );
  },
};

function loadAfresh() {
  for (const path of Object.keys(require.cache)) delete require.cache[path];
  return Object.values(JOBS).map((load) => load());
}

function timeJobs(stock, accelerated) {
  const rows = Object.keys(JOBS).map((name, i) => {
    const { before, after } = race({ before: stock[i], after: accelerated[i] }, TIMING);
    return [name, before, after, `${figure(before / after)}x`];
  });
  printTable(['Job', 'Stock µs', 'Accelerated µs', 'Ratio'], rows);
}

function timeStartUp(node) {
  const script =
    "await import('viem'); await import('viem/accounts'); console.log(performance.now())";
  const run = (...words) => execFileSync(node, words, { cwd: APP, encoding: 'utf8' }).trim();
  const start = (flags) => Number(run(...flags, '--input-type=module', '-e', script));
  const pairs = Array.from({ length: STARTS }, () => [start([]), start(FLAG)]);
  // Whatever else the machine does only adds time, so the fastest start is the truest.
  const [stock, hooked] = [0, 1].map((i) => Math.min(...pairs.map((pair) => pair[i])));
  return [run('--version'), stock, hooked - stock];
}

await installSplitbase();
const stock = loadAfresh();
require('splitbase/register.js');
timeJobs(stock, loadAfresh());

const nodes = new Set([process.execPath, nodeOfVersion('22.22.3'), currentNode()]);
printTable(['Loading viem on Node', 'Stock ms', 'The hook adds, ms'], [...nodes].map(timeStartUp));
