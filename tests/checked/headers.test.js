// The shape of the C: layers, headers that stand alone, and includes whose order does not matter.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import {
  C_FLAGS,
  configurationOf,
  FUSED_FLAGS,
  hasFusedModule,
  MODULES,
  ROOT,
} from '../../scripts/compile.mjs';
import { packagedEnvironment } from '../../scripts/toolchain.mjs';

const FOLDER = join(ROOT, 'build/headers');
const LAYERS = 'base hash field group curve recode method scheme module lab'.split(' ');
const TARGET = ['--target=wasm32', '-msimd128', '-ffreestanding'];

const files = readdirSync(join(ROOT, 'wasm'), { recursive: true }).filter((file) =>
  /\.(c|h|inc)$/.test(file),
);
const read = (file) => readFileSync(join(ROOT, 'wasm', file), 'utf8');
const env = packagedEnvironment('emcc');
const clang = (args, { cwd = ROOT } = {}) =>
  execFileSync('clang', [...TARGET, ...C_FLAGS, ...args], { cwd, env, encoding: 'utf8' });

const modules = Object.entries(MODULES)
  .flatMap(([name, source]) => [
    { name, source, flags: [] },
    ...(hasFusedModule(source) ? [{ name: `${name}.fused`, source, flags: FUSED_FLAGS }] : []),
  ])
  .map((module) => ({
    ...module,
    headers: clang([...module.flags, '-MM', module.source]).match(/(?<=wasm\/)\S+\.h/g),
  }));

test('a file includes only its own layer and those before it', () => {
  const layerOf = (file) => LAYERS.indexOf(file.split('/')[0]);
  const upward = files.flatMap((file) =>
    [...read(file).matchAll(/"([\w/]+\.(?:h|inc))"/g)]
      .filter(([, included]) => layerOf(included) < 0 || layerOf(included) > layerOf(file))
      .map(([, included]) => `${file} includes ${included}`),
  );
  expect(upward).toEqual([]);
});

test('every header is in a module, and only the lab has those of the lab', () => {
  const used = modules.flatMap(({ headers }) => headers);
  expect(files.filter((file) => file.endsWith('.h') && !used.includes(file))).toEqual([]);
  const withLab = modules.filter(({ headers }) => headers.some((file) => file.startsWith('lab/')));
  expect(withLab.map(({ name }) => name)).toEqual(['lab']);
});

describe.each(modules)('$name', ({ name, source, flags, headers }) => {
  // No back end is included, so this also shows that a header calls only what a contract declares.
  test('each header compiles alone', () => {
    mkdirSync(join(FOLDER, name), { recursive: true });
    const sources = headers.map((header, i) => {
      const file = join(FOLDER, name, `${i}.c`);
      writeFileSync(file, `#include "${configurationOf(source)}"\n#include "${header}"\n`);
      return file;
    });
    expect(clang([...flags, '-fsyntax-only', '-Wno-undefined-internal', ...sources])).toBe('');
  });

  test('with every run of includes reversed, it compiles the same lines', () => {
    const copy = join(FOLDER, `${name}-reversed`);
    rmSync(copy, { recursive: true, force: true });
    for (const file of files) {
      const reverse = (run) => `${run.trimEnd().split('\n').toReversed().join('\n')}\n`;
      mkdirSync(dirname(join(copy, 'wasm', file)), { recursive: true });
      writeFileSync(join(copy, 'wasm', file), read(file).replace(/(^#include .*\n)+/gm, reverse));
    }
    clang([...flags, '-fsyntax-only', source], { cwd: copy });
    const [given, reversed] = [ROOT, copy].map((cwd) =>
      clang([...flags, '-E', '-P', source], { cwd }),
    );
    const lines = (text) => text.split('\n').filter((line) => line.trim());
    expect(lines(reversed).toSorted()).toEqual(lines(given).toSorted());
  });
});
