// A real job in each dependant of a curve library, on the versions that it pins.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { currentNode } from '../support/tools.js';
import { APP, FLAG, INSTALLED, installSplitbase, printed } from './app.js';

// This is published with a minified noble-curves inside, which has no file to be known by.
const CARRY_THEIR_OWN = ['@walletconnect/relay-auth'];

let stock;

beforeAll(async () => {
  await installSplitbase();
  stock = await printed(process.execPath, 'run-all.js');
});

test('each dependency has a job, and none calls splitbase without the flag', () => {
  const { dependencies } = JSON.parse(readFileSync(join(APP, 'package.json'), 'utf8'));
  const jobs = Object.keys(stock.results);
  const without = Object.keys(dependencies).filter((name) => !jobs.includes(name));
  expect(without).toEqual(['amazon-cognito-identity-js', 'hpke']);
  expect(stock.accelerated).toEqual([]);
});

test.each([
  ['this Node', () => process.execPath],
  ['a current Node', currentNode],
])('with the flag, on %s, each job gives the stock result from splitbase', async (_, node) => {
  const { results, accelerated } = await printed(node(), ...FLAG, 'run-all.js');
  expect(results).toEqual(stock.results);
  const others = Object.keys(results).filter((name) => !accelerated.includes(name));
  expect(others.sort()).toEqual(CARRY_THEIR_OWN);
});

test('doctor finds that every pinned version is accelerated', async () => {
  const command = join(INSTALLED, 'dist/accelerate/command.js');
  const rows = await printed(process.execPath, command, 'doctor', '--json');
  expect(rows.filter(({ accelerated }) => !accelerated)).toEqual([]);

  const { packages } = JSON.parse(readFileSync(join(APP, 'package-lock.json'), 'utf8'));
  const locked = Object.keys(packages).filter((path) => path.endsWith('/@noble/curves'));
  const found = rows.filter(({ name }) => name === '@noble/curves');
  expect(found.map(({ path }) => path).sort()).toEqual(
    locked.map((path) => join(APP, path)).sort(),
  );
  expect(found.find(({ version }) => version === '1.2.0').usedBy).toEqual(['ethers']);
});
