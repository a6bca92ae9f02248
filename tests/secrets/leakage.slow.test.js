// The shipped modules, instrumented, must take the same branches and touch the same addresses
// whatever the secret. Selects, divisions and indirect calls count too.
import { expect, test } from 'vitest';
import { instrument } from '../support/instrument.js';
import { watchModules } from '../support/modules.js';
import { toBytes } from '../support/random.js';

const { instances } = watchModules(instrument);
const { SECRET_CALLS } = await import('./calls.js');
const { p256 } = await import('splitbase/nist.js');
const { modp2048 } = await import('splitbase/modp.js');
const { createTable } = await import('splitbase/tables.js');

async function traceOf(run, secret) {
  for (const wasm of instances) wasm.ct_reset();
  await run(secret);
  const sum = (name) => instances.reduce((total, wasm) => total + wasm[name].value, 0n);
  return { events: sum('ct_count'), hash: sum('ct_hash') };
}

async function tracesOf(run, secrets) {
  await run(secrets[0]); // builds any table that the call needs
  const traces = [];
  for (const secret of secrets) traces.push(await traceOf(run, secret));
  return traces;
}

// Only the taint check can tell work on a public result from work on a secret.
const TRACED = SECRET_CALLS.filter(({ publicWork }) => !publicWork);

test.each(TRACED)('$label has one trace', async ({ run, secrets, noModule }) => {
  const traces = await tracesOf(run, secrets);
  if (!noModule) expect(traces[0].events).toBeGreaterThan(0n);
  expect(traces).toEqual(secrets.map(() => traces[0]));
});

// Neither scalar has a zero digit, so the same instructions run and only one address differs.
const NEIGHBOURS = [0x1111n, 0x1112n].map((k) => toBytes(k, 2));

test.each([
  [p256, 'multiply'],
  [modp2048, 'powBytes'],
])('the control is caught: direct lookups leak through an address alone', async (group, call) => {
  const options = { method: { name: 'radix', R: 16 }, scalarBits: 16, constantTime: false };
  const [first, second] = await tracesOf(createTable(group, options)[call], NEIGHBOURS);
  expect(first.events).toBe(second.events);
  expect(first.hash).not.toBe(second.hash);
});

test('the control is caught: multiplyUnsafe leaks through branches', async () => {
  const point = p256.Point.BASE.double();
  const [first, second] = await tracesOf((k) => point.multiplyUnsafe(k), [2n ** 200n, 3n ** 126n]);
  expect(first.events).not.toBe(second.events);
});
