// Where signer.sign spends its time, by sampling modules that keep their function names. It needs
// the C toolchain.
import { execFileSync } from 'node:child_process';
import { Session } from 'node:inspector/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT } from '../scripts/compile.mjs';
import { seeded } from '../tests/support/random.js';
import { race } from './support/race.mjs';
import { printTable } from '../scripts/report.mjs';

const CURVES = {
  p256: 'nist',
  p384: 'nist',
  p521: 'nist',
  secp256k1: 'secp256k1',
  ed25519: 'ed25519',
};
const PRODUCTS = 'Field products and squares';
const OUTSIDE = 'JavaScript and the boundary';
// A function of a module belongs to the first part that matches its name.
const PARTS = {
  [PRODUCTS]: /^fe_(multiply|square)/,
  'The rest of the point formulas': /^(chain|chord|element|add_|fe_(unpack|is_zero)|run_|bucket)/,
  'Table scans': /^scan_/,
  Recoding: /recode|^radix_|^split_/,
  Inversions: /^gcd_|invert/,
  'Hashing and the nonce': /^(sha|hmac|nonce|hash|derive_nonces)/,
  'Scalars, encoding, copying and wiping': /^/,
};

function buildWithNames() {
  const [wasm, out] = ['wasm', 'dist'].map((name) => join(ROOT, 'build/profile', name));
  const options = { cwd: ROOT, env: { ...process.env, SPLITBASE_WASM: wasm } };
  execFileSync(process.execPath, ['scripts/build-wasm.mjs', '--names', '--out', wasm], options);
  execFileSync(process.execPath, ['scripts/build.mjs', '--out', out], options);
  return out;
}

function partOf({ url, functionName }) {
  if (!url.startsWith('wasm:') || functionName.includes('-to-')) return OUTSIDE;
  return Object.keys(PARTS).find((part) => PARTS[part].test(functionName.replace('$', '')));
}

async function sharesOf(call) {
  const session = new Session();
  session.connect();
  await session.post('Profiler.enable');
  await session.post('Profiler.setSamplingInterval', { interval: 200 });
  await session.post('Profiler.start');
  race({ call }, { seconds: 3 });
  const { profile } = await session.post('Profiler.stop');
  session.disconnect();
  const total = profile.nodes.reduce((sum, { hitCount }) => sum + hitCount, 0);
  const shares = {};
  for (const { callFrame, hitCount } of profile.nodes) {
    const part = partOf(callFrame);
    shares[part] = (shares[part] ?? 0) + hitCount / total;
  }
  return shares;
}

const folder = buildWithNames();
const random = seeded('profile');
const messages = Array.from({ length: 256 }, () => random.bytes(32));
const profiles = [];
for (const [name, entry] of Object.entries(CURVES)) {
  const { [name]: scheme } = await import(pathToFileURL(join(folder, `${entry}.js`)));
  const signer = scheme.createSigner(scheme.keygen().secretKey);
  const call = (i) => signer.sign(messages[i % messages.length]);
  race({ call }); // lets the engine finish optimising
  profiles.push(await sharesOf(call));
}

printTable(
  ['Share of signer.sign', ...Object.keys(CURVES)],
  [
    ...[...Object.keys(PARTS), OUTSIDE].map((part) => [
      part,
      ...profiles.map((shares) => `${Math.round(100 * (shares[part] ?? 0))}%`),
    ]),
    [
      'The whole, against its field products',
      ...profiles.map((shares) => `${(1 / shares[PRODUCTS]).toFixed(1)}x`),
    ],
  ],
);
