// npm run check -- fused. Repeats, on the fused modules, the tests that the arithmetic bears on.
import { spawnSync } from 'node:child_process';
import { ROOT } from '../../scripts/compile.mjs';
import { currentNode } from '../support/tools.js';

const TESTS = [
  'fused signatures points examples modp methods/full-size methods/multi-scalar tables/version-1',
  'taint secrets/leakage secrets/subnormals secrets/wiping secrets/faults secrets/interruptions',
  'memory/full-heap',
].flatMap((line) => line.split(' ').map((name) => `tests/${name}`));

const vitest = ['node_modules/vitest/vitest.mjs', 'run', '--project', 'unit', '--project', 'slow'];
const env = { ...process.env, SPLITBASE_ARITHMETIC: 'fused' };
const options = { cwd: ROOT, env, stdio: 'inherit' };
process.exitCode = spawnSync(currentNode(), [...vitest, ...TESTS], options).status ?? 1;
