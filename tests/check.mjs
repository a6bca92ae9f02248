// npm run check -- SUITE [ARGUMENT...]: the checks that are too slow for `npm test`, or need other
// tools. docs/testing.md describes each.
import { spawnSync } from 'node:child_process';

const vitest = (project, ...more) => [
  'node_modules/vitest/vitest.mjs',
  'run',
  '--project',
  project,
  ...more,
];
// These start browsers and servers, which would starve each other.
const ONE_FILE_AT_A_TIME = '--no-file-parallelism';

const SUITES = {
  slow: vitest('slow'),
  fused: ['tests/fused/run.mjs'],
  checked: ['tests/checked/run.mjs'],
  vectors: ['tests/vectors/run.mjs'],
  soak: ['--expose-gc', 'tests/soak/run.mjs'],
  fuzz: ['tests/fuzz/run.mjs'],
  browser: vitest('browser', ONE_FILE_AT_A_TIME),
  package: vitest('package'),
  runtimes: vitest('runtimes', ONE_FILE_AT_A_TIME),
  accelerate: vitest('accelerate'),
  hosts: vitest('hosts', ONE_FILE_AT_A_TIME),
};

const [suite, ...rest] = process.argv.slice(2);
if (!Object.hasOwn(SUITES, suite)) {
  console.error(`Choose a suite: npm run check -- ${Object.keys(SUITES).join(' | ')}`);
  process.exit(2);
}
const run = (command) => spawnSync(process.execPath, command, { stdio: 'inherit' }).status ?? 1;
process.exitCode = run(['scripts/build.mjs']) || run([...SUITES[suite], ...rest]);
