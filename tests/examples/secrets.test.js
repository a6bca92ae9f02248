// The examples put no secret in a bigint, and do the same work whatever the secret.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseAst } from 'vitest/node';
import { loadWithProbes } from '../secrets/probes.js';
import { toBytes } from '../support/random.js';

const { observe, takeBlocks, secp256k1, ...steps } = await loadWithProbes(
  'tests/examples/provers.js',
);

const trustees = [steps.createElection(), steps.createElection()];
const castBallot = steps.createBooth(trustees[0].electionKey);
const { A } = castBallot('first', Uint8Array.of(0));
const amounts = [0n, 2n ** 64n - 1n].map((amount) => toBytes(amount, 32));

async function work(run) {
  takeBlocks();
  const { bigints } = await observe(run);
  return { bigints, blocks: takeBlocks() };
}

test.each([
  ['making a key', () => steps.createElection()],
  ['casting a ballot', (i) => castBallot('voter', Uint8Array.of(i))],
  ['decrypting', (i) => steps.decryptionShare(trustees[i], A)],
  ['committing', (i) => steps.commit(amounts[i], secp256k1.scalars.random())],
  ['proving', (i) => steps.prove('context', amounts[i], secp256k1.scalars.random())],
])('%s makes no bigint at all, and runs the same blocks', async (_, run) => {
  run(0);
  const [first, second] = [await work(() => run(0)), await work(() => run(1))];
  expect(first.bigints).toEqual([]);
  expect(first.blocks).not.toEqual([]);
  expect(second).toEqual(first);
});

test('the control is caught: reading a coordinate makes bigints', async () => {
  const { bigints } = await work(() => secp256k1.Point.BASE.multiply(amounts[1]).x);
  expect(bigints).not.toEqual([]);
});

// The probes see the library. This reads the examples' own code.
test.each([
  'examples/ballots/secrets.mjs',
  'examples/ballots/election.mjs',
  'examples/oprf/protocol.mjs',
  'examples/pedersen/commitments.mjs',
])('%s has no bigint, and no branch on a secret', (path) => {
  const tree = JSON.stringify(parseAst(readFileSync(path, 'utf8')), (_, value) =>
    typeof value === 'bigint' ? 'bigint' : value,
  );
  expect(tree).not.toMatch(/big(u?int)/i);
  const found = tree.match(/(If|Switch|While)Statement|(Conditional|Logical)Expression/g);
  expect(found).toBeNull();
});
