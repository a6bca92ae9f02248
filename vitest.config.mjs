// Tests import the package by name, which resolves to its source as Node's build has it.
//   SPLITBASE_WASM        another folder of modules, such as a checked build
//   SPLITBASE_ARITHMETIC  `fused` or `portable`; the default is the best that this Node runs
//   SPLITBASE_VARIANT     `page` for the source that pages get (scripts/variants.mjs)
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { describeModuleFiles } from './scripts/module-files.mjs';
import { variantOf } from './scripts/variants.mjs';
import { moduleFile, WASM_FOLDER } from './tests/support/prebuilt.js';
import { engineFuses } from './ts/runtime/fusing.ts';

const root = fileURLToPath(new URL('.', import.meta.url));
const variant = process.env.SPLITBASE_VARIANT ?? 'node';
process.env.SPLITBASE_ARITHMETIC ??= engineFuses() ? 'fused' : 'portable';

const asBuilt = {
  name: 'as-built',
  enforce: 'pre',
  resolveId(id, importer) {
    if (id === 'wasm:files') return id;
    return importer && variantOf(id, importer, variant);
  },
  load(id) {
    if (id === 'wasm:files') return describeModuleFiles(WASM_FOLDER);
    if (!id.endsWith('.wasm')) return undefined;
    return `export default '${readFileSync(moduleFile(id), variant === 'page' ? 'hex' : 'base64')}';`;
  },
};

// `npm test` runs "unit". tests/check.mjs runs the rest, which are slow or need other tools.
const project = (name, include, exclude = []) => ({
  extends: true,
  test: { name, include, exclude: ['**/node_modules/**', ...exclude] },
});
const SLOW = 'tests/**/*.slow.test.js';
const SEPARATE = ['browser', 'runtimes', 'package', 'checked', 'accelerate', 'hosts'];

export default defineConfig({
  plugins: [asBuilt],
  resolve: {
    alias: [
      { find: /^splitbase$/, replacement: join(root, 'ts/index.ts') },
      { find: /^splitbase\/(.*)\.js$/, replacement: join(root, 'ts/$1.ts') },
    ],
  },
  test: {
    maxWorkers: '100%', // the default leaves one of two cores idle
    testTimeout: 120_000,
    hookTimeout: 300_000,
    projects: [
      project(
        'unit',
        ['tests/**/*.test.js'],
        [SLOW, ...SEPARATE.map((name) => `tests/${name}/**`)],
      ),
      project('slow', [SLOW]),
      ...SEPARATE.map((name) => project(name, [`tests/${name}/**/*.test.js`])),
    ],
  },
});
