// From the start of the import to the first signature, each time in a new process.
import { execFileSync } from 'node:child_process';
import { typicalTimes } from './support/race.mjs';
import { figure, printTable } from '../scripts/report.mjs';

const ROUNDS = 41;
const ENTRIES = [
  ['p256', 'nist', 32],
  ['p384', 'nist', 48],
  ['p521', 'nist', 66],
  ['secp256k1', 'secp256k1', 32],
  ['ed25519', 'ed25519', 32],
];

function millisecondsToSign(library, [name, entry, keyBytes]) {
  const script = `
    const start = performance.now();
    const { ${name} } = await import('${library}/${entry}.js');
    ${name}.sign(new Uint8Array(32), new Uint8Array(${keyBytes}).fill(1));
    const elapsed = performance.now() - start;
    console.log(elapsed);`;
  return Number(execFileSync(process.execPath, ['--input-type=module', '-e', script]));
}

const rows = ENTRIES.map((entry) => {
  const rounds = Array.from({ length: ROUNDS }, () =>
    ['splitbase', '@noble/curves'].map((library) => millisecondsToSign(library, entry)),
  );
  const [ours, noble] = typicalTimes([0, 1].map((i) => rounds.map((round) => round[i])));
  return [entry[0], ours, noble, `${figure(noble / ours)}x`];
});
printTable(['Import to first signature', 'ms', 'noble ms', 'Ratio'], rows);
