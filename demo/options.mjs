// How esbuild bundles the page. Every URL in the result is relative, so any sub-path serves it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describeModuleFiles } from '../scripts/module-files.mjs';
import { FOR_PAGES, modules, wasmFolder } from '../scripts/plugins.mjs';

export const demoFolder = fileURLToPath(new URL('.', import.meta.url));

const moduleFiles = describeModuleFiles(wasmFolder);
const fetched = modules.filter((file) => moduleFiles.includes(`'${file}'`));

/**
 * Copies the files that `load` fetches.
 * @type {import('esbuild').Plugin}
 */
const copyModules = {
  name: 'copy-modules',
  setup(bundler) {
    bundler.onResolve({ filter: /^copy:/ }, ({ path }) => ({
      path: path.slice(5),
      namespace: 'copy',
    }));
    bundler.onLoad({ filter: /./, namespace: 'copy' }, ({ path }) => ({
      contents: readFileSync(join(wasmFolder, path)),
      loader: 'copy',
    }));
  },
};

/** @type {import('esbuild').BuildOptions} */
export const bundleOptions = {
  absWorkingDir: demoFolder,
  entryPoints: {
    index: 'index.html',
    icon: 'icon.svg',
    page: 'src/main.tsx',
    style: 'src/styles/index.css',
    worker: 'src/worker.ts',
    ...Object.fromEntries(
      fetched.map((file) => [`wasm/${file.replace(/.wasm$/, '')}`, `copy:${file}`]),
    ),
  },
  plugins: [copyModules, ...FOR_PAGES],
  bundle: true,
  minify: true,
  format: 'esm',
  target: 'es2022',
  assetNames: 'fonts/[name]',
  legalComments: 'linked',
  // Every browser with WebAssembly SIMD reads WOFF2, so KaTeX's older formats are left out.
  loader: {
    '.csv': 'text',
    '.html': 'copy',
    '.svg': 'copy',
    '.woff2': 'file',
    '.woff': 'empty',
    '.ttf': 'empty',
  },
};
