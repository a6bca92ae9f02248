// Builds C with its assertions on, as WebAssembly or natively under ASan and UBSan, and runs one
// script of calls on either. Both take the fused back ends if the tests are of those.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { C_FLAGS, compile, ROOT } from '../../scripts/compile.mjs';
import { packagedEnvironment } from '../../scripts/toolchain.mjs';
import { METHODS } from '../../ts/tables/methods.js';
import { testsFused } from '../support/prebuilt.js';
import { fromHex, hex } from '../support/random.js';

const FOLDER = join(ROOT, 'build/checked');

export class Script {
  calls = [];
  #checks = [];

  /** Takes numbers, typed arrays, and the results of earlier calls, which it returns. */
  call(name, given, check) {
    const asBytes = (x) =>
      ArrayBuffer.isView(x) ? Buffer.from(x.buffer, x.byteOffset, x.byteLength) : x;
    this.#checks.push(check);
    return { line: this.calls.push([name, given.map(asBytes)]) - 1 };
  }

  /** Each check gets its call's result, then its buffers as the call left them. */
  runOn(machine) {
    const outputs = machine([['_initialize', []], ...this.calls]).slice(1);
    this.#checks.forEach((check, i) => check?.(...outputs[i]));
  }
}

async function wasmMachine(label, source, flags) {
  const file = join(FOLDER, `test-${label}.wasm`);
  await compile(source, file, { checked: true, fused: testsFused(), stackBytes: 2 ** 17, flags });
  const module = new WebAssembly.Module(readFileSync(file));
  return (calls) => {
    const wasm = new WebAssembly.Instance(module).exports;
    const view = (start, { length }) => new Uint8Array(wasm.memory.buffer, start, length);
    const results = [];
    return calls.map(([name, given]) => {
      const words = given.map((x) => {
        if (!Buffer.isBuffer(x)) return typeof x === 'object' ? results[x.line + 1] : x;
        const start = wasm.allocate(x.length);
        view(start, x).set(x);
        return start;
      });
      results.push(wasm[name](...words));
      const buffers = given.flatMap((x, i) => {
        if (!Buffer.isBuffer(x)) return [];
        const bytes = view(words[i], x).slice();
        wasm.release(words[i], x.length);
        return [bytes];
      });
      return [results.at(-1), ...buffers];
    });
  };
}

function nativeMachine(label, source, flags) {
  const program = join(FOLDER, `test-${label}`);
  mkdirSync(FOLDER, { recursive: true });
  const options = '-O1 -g -rdynamic -DSPLITBASE_CHECKED -fsanitize=address,undefined'.split(' ');
  // The driver calls every export through one type.
  options.push('-fno-sanitize=function', '-fno-sanitize-recover=all', ...C_FLAGS, ...flags);
  if (testsFused()) options.push('-DSPLITBASE_FUSED');
  execFileSync(
    'clang',
    [source, 'tests/checked/driver.c', ...options, '-ldl', '-lm', '-o', program],
    {
      cwd: ROOT,
      env: packagedEnvironment('emcc'),
    },
  );
  const token = (x) =>
    Buffer.isBuffer(x) ? `x${hex(x)}` : typeof x === 'object' ? `$${x.line + 1}` : x;
  return (calls) => {
    const input = calls
      .map(([name, given]) => `${[name, ...given.map(token)].join(' ')}\n`)
      .join('');
    const output = execFileSync(program, { input, encoding: 'utf8', maxBuffer: 2 ** 29 });
    return output
      .split('\n')
      .map((line) => line.split(' ').map((x, i) => (i ? fromHex(x) : Number(x))));
  };
}

export const MACHINES = [
  { machineName: 'WebAssembly', build: wasmMachine },
  { machineName: 'native', build: nativeMachine },
];

export const zeros = (length) => new Uint8Array(length);

/** Messages as wasm/scheme/messages.h lays them out. */
export function messagesOf(...messages) {
  let end = 0;
  const header = Uint32Array.of(
    messages.length,
    0,
    0,
    ...messages.map(({ length }) => (end += length)),
  );
  return Buffer.concat([new Uint8Array(header.buffer), ...messages]);
}

/** Adds the calls that build a table and check it, then those of `use`, then one that frees it. */
export function withTable(script, { name, ...parameters }, scalarBits, base, use) {
  const [first, second = 0] = Object.values(parameters);
  const method = METHODS[name].id;
  const table = script.call('table_create', [method, first, second, scalarBits, 1]);
  for (const checking of [0, 1]) {
    const builder = script.call('build_start', [table, base, checking]);
    script.call('build_run', [builder, 2 ** 30], (done) => {
      if (done < 0) throw new Error(`A ${name} table fails its own check.`);
    });
    script.call('build_free', [builder]);
  }
  use(table);
  script.call('table_free', [table]);
}
