// Bundles ts/ into dist/ for pages, and again into a folder for each export condition.
// With --types it also emits the declarations. SPLITBASE_WASM names another folder of modules,
// and --out another place for the result.
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { build } from 'esbuild';
import { emitDeclarations } from './declarations.mjs';
import { FOR_NODE, FOR_PAGES, modules, wasmFolder } from './plugins.mjs';

const root = fileURLToPath(new URL('..', import.meta.url));
const { values } = parseArgs({ options: { types: { type: 'boolean' }, out: { type: 'string' } } });
const outdir = resolve(values.out ?? join(root, 'dist'));

// What is built from accelerate/: the name in dist/, and its source there. These import the library
// by its package's name, so one build serves every export condition.
const ACCELERATE = {
  plugin: 'hosts/plugin.ts',
  loader: 'hosts/loader.ts',
  'accelerate/code': 'hosts/background/code.ts',
  'accelerate/command': 'hosts/command.ts',
  'accelerate/link': 'hosts/background/link.ts',
  'accelerate/patches': 'libraries/patches.ts',
  'accelerate/thread': 'hosts/runtimes/thread.ts',
};

/** @type {import('esbuild').BuildOptions} */
const library = {
  entryPoints: readdirSync(join(root, 'ts'), { recursive: true })
    .map((file) => String(file).replaceAll('\\', '/'))
    .filter((file) => /^(adapters\/)?[\w-]+\.ts$/.test(file))
    .map((file) => join(root, 'ts', file)),
  outbase: join(root, 'ts'),
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'neutral',
  target: 'es2022',
  packages: 'external',
  chunkNames: 'shared/[hash]',
  logOverride: { 'ignored-bare-import': 'silent' }, // see shareOneChunk
};

// Left alone, esbuild cuts what signers share into a dozen chunks. Loading those is a third of Node's
// time to a first signature, and gzipping them one by one costs a page 4 kB.
const SHARED = ['schemes/ecdsa', 'points/weierstrass', 'runtime/fusing'];
// A page would fetch these for nothing.
const SHARED_IN_NODE = [
  ...SHARED,
  'schemes/schnorr-algorithm',
  'schemes/shared-calls',
  'backend/curves',
];

// What `load` imports in a page. For esbuild these are entry points too.
const definitions = Array.from(
  readFileSync(join(root, 'ts/load/obtain.page.ts'), 'utf8').matchAll(/import\('\.\.(.*?)\.js'\)/g),
  ([, name]) => join(root, `ts${name}.ts`),
);

/**
 * Files that the same entry points reach stay in one chunk, so this has them all import those.
 * @type {(shared: string[], entries: string[]) => import('esbuild').Plugin}
 */
const shareOneChunk = (shared, entries) => ({
  name: 'share-one-chunk',
  setup(bundler) {
    const imports = shared.map((name) => `import ${JSON.stringify(join(root, `ts/${name}.ts`))};`);
    bundler.onLoad({ filter: /\.ts$/ }, ({ path }) =>
      entries.includes(path)
        ? { contents: imports.join('') + readFileSync(path), loader: 'ts' }
        : undefined,
    );
  },
});

// Each export condition, and what its runtime wants after the name of a module to import.
const PRECOMPILED = { workerd: '', 'edge-light': '?module' };

/**
 * A bundler keeps an unused import of a .wasm file, but drops an unused JavaScript file. So each
 * module is imported through a small file of its own.
 * @param {string} condition
 * @param {string} suffix
 */
async function buildPrecompiled(condition, suffix) {
  const folder = join(outdir, condition);
  /** @type {import('esbuild').Plugin} */
  const importModules = {
    name: 'import-modules',
    setup: (bundler) =>
      bundler.onResolve({ filter: /\.wasm$/ }, ({ path }) => ({
        path: `\0${basename(path)}`,
        external: true,
        sideEffects: false,
      })),
  };
  const { outputFiles } = await build({
    ...library,
    outdir: folder,
    plugins: [importModules],
    write: false,
  });
  for (const { path, text } of outputFiles) {
    const toRoot = relative(dirname(path), folder).replaceAll('\\', '/') || '.';
    write(path, text.replaceAll(/"\\0([\w-]+\.wasm)"/g, `"${toRoot}/$1.js"`));
  }
  for (const name of modules.filter((file) => !file.endsWith('.fused.wasm'))) {
    const text = `import module from '../wasm/${name}${suffix}';\nexport default module;\n`;
    write(join(folder, `${name}.js`), text);
  }
}

/** @type {(path: string, text: string) => void} */
function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

if (values.types) rmSync(outdir, { recursive: true, force: true });
await build({
  ...library,
  outdir,
  plugins: [...FOR_PAGES, shareOneChunk(SHARED, [...library.entryPoints, ...definitions])],
});
await build({
  ...library,
  outdir: join(outdir, 'node'),
  plugins: [...FOR_NODE, shareOneChunk(SHARED_IN_NODE, library.entryPoints)],
});
for (const entry of Object.entries(PRECOMPILED)) await buildPrecompiled(...entry);
for (const name of modules) cpSync(join(wasmFolder, name), join(outdir, 'wasm', name));

// The paths of accelerate/tsconfig.json would lead esbuild to bundle the library's source.
const hosts = { ...library, outdir, tsconfigRaw: {} };
await build({
  ...hosts,
  entryPoints: Object.entries(ACCELERATE).map(([out, source]) => ({
    out,
    in: join(root, 'accelerate', source),
  })),
});
// The hook shares no chunk, as each file that it loads adds a millisecond to every app's start.
await build({
  ...hosts,
  entryPoints: { register: join(root, 'accelerate/hosts/register.ts') },
  splitting: false,
  plugins: [
    {
      name: 'leave-background-code',
      setup: (bundler) =>
        bundler.onResolve({ filter: /^\.\/code\.js$/ }, () => ({
          path: './accelerate/code.js',
          external: true,
        })),
    },
  ],
});

if (values.types) emitDeclarations(root, outdir);
