// npm run check -- fuzz [RUNS [SEED]]: the fuzz tests of `npm test`, for longer and from another seed.
import { spawnSync } from 'node:child_process';

const [FUZZ_RUNS = '50000', FUZZ_SEED = String(Date.now() % 2 ** 31)] = process.argv.slice(2);
console.log(`To repeat this: npm run check -- fuzz ${FUZZ_RUNS} ${FUZZ_SEED}`);
const command = ['node_modules/vitest/vitest.mjs', 'run', '--project', 'unit', 'fuzz'];
const env = { ...process.env, FUZZ_RUNS, FUZZ_SEED };
process.exitCode = spawnSync(process.execPath, command, { env, stdio: 'inherit' }).status ?? 1;
