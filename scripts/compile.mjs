// Compiles one C module to WebAssembly.
import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { toolEnvironment } from './toolchain.mjs';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

export const C_FLAGS = [
  '-std=gnu11',
  '-Iwasm',
  '-Wall',
  '-Wextra',
  '-Wconversion',
  '-Wundef',
  '-Werror',
  '-Wno-unused-function', // a module uses only part of each header
  '-Wno-pass-failed', // sanitisers stop some loops from unrolling
  '-ffp-contract=off',
];

const OPTIMISE = [
  '-O3',
  '-msimd128',
  '-fno-builtin', // or short loops become memory.copy and memory.fill, which are calls
  '-fno-vectorize', // automatic vectors turn limb products into slow i64x2.mul
  '-fno-slp-vectorize',
];

export const FUSED_FLAGS = ['-mrelaxed-simd', '-DSPLITBASE_FUSED'];

/** Each module's name, and its C file. */
export const MODULES = Object.fromEntries(
  ['wasm/module', 'wasm/lab'].flatMap((folder) =>
    readdirSync(join(ROOT, folder))
      .filter((file) => file.endsWith('.c'))
      .map((file) => [basename(file, '.c'), `${folder}/${file}`]),
  ),
);

/**
 * A module's first include, relative to wasm/.
 * @param {string} source
 */
export function configurationOf(source) {
  return /#include "(.*)"/.exec(readFileSync(resolve(ROOT, source), 'utf8'))[1];
}

/**
 * A number that a module's configuration defines for the build.
 * @param {string} source
 * @param {string} name
 */
function settingOf(source, name) {
  const configuration = readFileSync(join(ROOT, 'wasm', configurationOf(source)), 'utf8');
  const value = new RegExp(`#define ${name} (\\d+)`).exec(configuration)?.[1];
  return value === undefined ? undefined : Number(value);
}

/** @type {(source: string) => boolean} */
export const hasFusedModule = (source) => Boolean(settingOf(source, 'HAS_FUSED_MODULE'));

/**
 * The whole stack is wiped after every call, so a configuration asks for little more than it needs.
 * @param {string} source
 * @param {boolean} fused
 */
function stackBytesOf(source, fused) {
  const own = fused ? settingOf(source, 'FUSED_STACK_BYTES') : undefined;
  return own ?? settingOf(source, 'STACK_BYTES') ?? 8192;
}

/** @type {NodeJS.ProcessEnv | undefined} */
let env;

/**
 * @param {string} source a C file, relative to the repository
 * @param {string} output
 * @param {{ checked?: boolean, fused?: boolean, names?: boolean, stackBytes?: number,
 *   flags?: string[] }} options
 */
export async function compile(source, output, options = {}) {
  env ??= toolEnvironment('emcc');
  const { checked = false, fused = false, names = false, flags = [] } = options;
  const stackBytes = options.stackBytes ?? stackBytesOf(source, fused);
  /** @type {(tool: string, ...args: string[]) => Promise<unknown>} */
  const run = (tool, ...args) => promisify(execFile)(tool, args, { cwd: ROOT, env });
  const folder = await mkdtemp(join(tmpdir(), 'splitbase-'));
  const object = join(folder, 'module.o');
  try {
    const defines = [...(checked ? ['-DSPLITBASE_CHECKED'] : []), ...(fused ? FUSED_FLAGS : [])];
    await run('emcc', '-c', source, ...C_FLAGS, ...OPTIMISE, ...defines, ...flags, '-o', object);
    await mkdir(dirname(output), { recursive: true });
    // Linking at -O1 skips wasm-opt, so the instructions stay as clang chose them.
    await run(
      'emcc',
      object,
      ...'-O1 -msimd128 --no-entry -nostdlib -lcompiler_rt -sSTANDALONE_WASM'.split(' '),
      ...'-sALLOW_MEMORY_GROWTH -sINITIAL_HEAP=0 -Wl,--stack-first'.split(' '),
      `-sSTACK_SIZE=${checked ? 2 * stackBytes : stackBytes}`,
      ...(names ? ['--profiling-funcs'] : ['-Wl,--compress-relocations', '-Wl,--strip-all']),
      '-o',
      output,
    );
    // The linker leaves a list of the features used, which a page would fetch for nothing.
    if (!names) await run('emstrip', '--remove-section=target_features', output);
  } finally {
    await rm(folder, { recursive: true });
  }
}
