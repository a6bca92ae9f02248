// Builds the modules into wasm/prebuilt, and generates TypeScript's side of their boundary.
//
//   node scripts/build-wasm.mjs [--out DIR] [--checked] [--names] [--compare] [module...]
//
// A module whose configuration defines HAS_FUSED_MODULE is built twice, as NAME.wasm and as
// NAME.fused.wasm.
//
// --checked turns assertions on, --names keeps function names for a profiler, and --compare fails
// unless the output equals wasm/prebuilt.
import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { writeBoundary } from './boundary.mjs';
import { compile, hasFusedModule, MODULES, ROOT } from './compile.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    out: { type: 'string' },
    checked: { type: 'boolean' },
    names: { type: 'boolean' },
    compare: { type: 'boolean' },
  },
});
const prebuilt = join(ROOT, 'wasm/prebuilt');
const isRelease = !values.checked && !values.names && !values.compare;
const out = resolve(values.out ?? (isRelease ? prebuilt : join(ROOT, 'build/wasm')));
const queue = (positionals.length ? positionals : Object.keys(MODULES)).flatMap((name) => [
  { name, fused: false },
  ...(hasFusedModule(MODULES[name]) ? [{ name, fused: true }] : []),
]);

async function work() {
  for (let job = queue.shift(); job; job = queue.shift()) {
    const { name, fused } = job;
    const file = `${name}${fused ? '.fused' : ''}.wasm`;
    try {
      await compile(MODULES[name], join(out, file), { ...values, fused });
      const bytes = readFileSync(join(out, file));
      if (values.compare && !bytes.equals(readFileSync(join(prebuilt, file)))) {
        throw new Error('differs from wasm/prebuilt; run `npm run build:wasm` and commit it');
      }
      console.log(`${file}: ${bytes.length} bytes`);
    } catch (error) {
      console.error(`${file}: ${error instanceof Error ? error.message : error}`);
      process.exitCode = 1;
    }
  }
}

if (isRelease) await writeBoundary();
await Promise.all(Array.from({ length: availableParallelism() }, work));
