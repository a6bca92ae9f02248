// Writes the README's table of speeds from docs/data, so that no figure is copied by hand.
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { format, resolveConfig } from 'prettier';

const pathOf = (file) => fileURLToPath(new URL(`../${file}`, import.meta.url));

/** The ratio against a call's first peer, which is the native one, to two digits. */
function ratioIn(file, call) {
  const rows = readFileSync(pathOf(`docs/data/${file}.md`), 'utf8')
    .split('\n')
    .map((line) => line.split('|').map((cell) => cell.trim()));
  const ratio = Number.parseFloat(rows.find((cells) => cells[1] === call)[5]);
  return `${ratio.toPrecision(2)}x`;
}

const cell = (suite, call) => `${ratioIn(suite, call)} (${ratioIn(`${suite}-node-20`, call)})`;

const ROWS = [
  ['P-256', 'node:crypto', 'p256', 'p256'],
  ['secp256k1', 'libsecp256k1', 'secp256k1', 'secp256k1'],
  ['Ed25519, X25519', 'libsodium', 'ed25519', 'x25519'],
].map(([label, peer, scheme, agreement]) => [
  label,
  peer,
  cell('signers', `${scheme} signer.sign`),
  cell('verify', `${scheme} verify, new keys`),
  cell('verify', `${scheme} verifyBatch of 256 new keys`),
  cell('agreement', `${agreement} getSharedSecret`),
]);

const HEADINGS = ['Scheme', 'Native peer', 'Sign', 'Verify', 'Verify in a batch', 'Key agreement'];
const table = [HEADINGS, HEADINGS.map(() => '-'), ...ROWS].map((row) => `| ${row.join(' | ')} |\n`);
const filepath = pathOf('README.md');
const page = readFileSync(filepath, 'utf8').replace(/^\| Scheme .*\n(\|.*\n)+/m, table.join(''));
writeFileSync(filepath, await format(page, { ...(await resolveConfig(filepath)), filepath }));
