// npm run check -- checked. Runs this folder's tests, and then the arithmetic's ordinary tests on
// modules built with their assertions on. It does so for the portable modules and, in a current
// Node, for the fused ones. It needs the C toolchain.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../scripts/compile.mjs';
import { currentNode } from '../support/tools.js';

const folder = join(ROOT, 'build/checked');
const vitest = ['node_modules/vitest/vitest.mjs', 'run', '--project'];
// blinding.slow.test.js counts products, and assertions add as many as their data needs.
const SIGNATURES = readdirSync(join(ROOT, 'tests/signatures'))
  .filter((file) => file !== 'blinding.slow.test.js')
  .map((file) => `tests/signatures/${file}`);
const ORDINARY = [...SIGNATURES, 'tests/points', 'tests/modp', 'tests/methods/full-size'];
const portable = { SPLITBASE_ARITHMETIC: 'portable' };
const fused = { SPLITBASE_ARITHMETIC: 'fused' };
const checked = { SPLITBASE_WASM: folder };

function run(node, command, ...variables) {
  const options = {
    cwd: ROOT,
    env: Object.assign({}, process.env, ...variables),
    stdio: 'inherit',
  };
  if (spawnSync(node, command, options).status !== 0) process.exit(1);
}

const [thisNode, fusingNode] = [process.execPath, currentNode()];
run(thisNode, ['scripts/build-wasm.mjs', '--checked', '--out', folder]);
run(thisNode, [...vitest, 'checked'], portable);
run(
  thisNode,
  [...vitest, 'unit', '--project', 'slow', 'tests/methods', 'tests/lab', ...ORDINARY],
  portable,
  checked,
);
run(fusingNode, [...vitest, 'checked', 'checked/curves', 'checked/modp'], fused);
run(fusingNode, [...vitest, 'unit', '--project', 'slow', ...ORDINARY], fused, checked);
