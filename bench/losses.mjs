// Writes the worst case of each kind of loss into docs/performance.md, from docs/data.
import { ratiosIn, replaceTable, twoDigits } from './support/data.mjs';

const CURVE_SUITES = ['signers', 'verify', 'agreement'];
const NATIVE = /node:crypto|addon|sodium-native/;
const ANY = /./;

// A kind has the rows of its suites whose call and peer match.
const KINDS = [
  ['P-256 in a current Node', CURVE_SUITES, /^p256/, NATIVE],
  ['Long messages', CURVE_SUITES, /64 KiB/, NATIVE],
  ['Node 20', CURVE_SUITES.map((suite) => `${suite}-node-20`), ANY, NATIVE],
  ['Bun', ['engines'], ANY, /^Bun.*: /],
  ['Browsers', ['engines'], ANY, /WebCrypto/],
  ['Against the system’s OpenSSL', ['openssl'], ANY, ANY],
  ['Batches with bad signatures', ['verify'], /bad/, ANY],
  ['Powers with no table', ['modp', 'modp-secrets', 'powers'], /^(?!.*import)/, NATIVE],
  ['The largest groups', ['modp'], ANY, /baseline/],
  ['Key files on the curves', ['keys'], /^(?!dsa|Import)/, ANY],
  ['DSA key files', ['keys'], /^dsa/, ANY],
  ['Making a JWT verifier', ['everything'], /createJwtVerifier/, ANY],
  ['Checking a stored table', ['tables'], ANY, ANY],
  ['Very short calls', ['everything', 'point-calls'], /^(?!jwt\.createJwtVerifier)/, ANY],
];

const rows = KINDS.flatMap(([kind, suites, calls, peers]) => {
  const [worst] = suites
    .flatMap((suite) => ratiosIn(suite).map((row) => ({ suite, ...row })))
    .filter(({ call, peer, ratio }) => ratio < 1 && calls.test(call) && peers.test(peer))
    .toSorted((a, b) => a.ratio - b.ratio);
  if (!worst) return [];
  const { suite, call, ratio } = worst;
  return [[kind, call, `[${twoDigits(ratio)}](data/${suite}.md)`]];
});
await replaceTable('docs/performance.md', ['Kind', 'Worst case', 'Ratio'], rows);
