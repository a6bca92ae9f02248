// JavaScriptCore against V8. Bun and Node each run in a process, and take short turns, so this
// ratio is steadier than the times of the `engines` suite.
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { tool } from '../tests/support/tools.js';
import { raceAwaiting } from './support/race.mjs';
import { printTable } from '../scripts/report.mjs';

// Enough that passing the turn on costs little beside them.
const CALLS = 64;
const WEIERSTRASS = ['p256', 'p384', 'p521', 'secp256k1'];
const JOBS = [
  ...[...WEIERSTRASS, 'schnorr', 'ed25519'].map((name) => `${name} verify`),
  ...[...WEIERSTRASS, 'x25519'].map((name) => `${name} getSharedSecret`),
].filter((job) => new RegExp(process.env.ONLY ?? '').test(job));

function start(path) {
  const script = fileURLToPath(new URL('support/turn-taker.mjs', import.meta.url));
  const { stdin, stdout } = spawn(path, [script, CALLS], { stdio: ['pipe', 'pipe', 'inherit'] });
  const answers = createInterface({ input: stdout })[Symbol.asyncIterator]();
  async function takeTurn(job) {
    stdin.write(`${job}\n`);
    if ((await answers.next()).done) throw new Error(`${path} has stopped.`);
  }
  return { takeTurn, stop: () => stdin.end() };
}

const [node, bun] = [process.execPath, tool('bun')].map(start);
const rows = [];
for (const job of JOBS) {
  const times = await raceAwaiting(
    { node: () => node.takeTurn(job), bun: () => bun.takeTurn(job) },
    { seconds: 3 * Number(process.env.RUNS ?? 1) },
  );
  rows.push([job, times.node / CALLS, times.bun / CALLS, times.bun / times.node]);
}
node.stop();
bun.stop();
printTable(['Call', 'Node, µs', 'Bun, µs', "Bun's time over Node's"], rows);
