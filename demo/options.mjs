// How esbuild bundles the page. Every URL in the result is relative, so any sub-path serves it.
import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describeModuleFiles } from '../scripts/module-files.mjs';
import { variantOf } from '../scripts/variants.mjs';

export const demoFolder = fileURLToPath(new URL('.', import.meta.url));

const wasmFolder = fileURLToPath(new URL('../wasm/prebuilt/', import.meta.url));
const moduleFiles = describeModuleFiles(wasmFolder);
const fetched = readdirSync(wasmFolder).filter((file) => moduleFiles.includes(`'${file}'`));

/**
 * Bundles the package's source as its build for pages does, and copies the files that `load` fetches.
 * @type {import('esbuild').Plugin}
 */
const asPackaged = {
  name: 'as-packaged',
  setup(bundler) {
    bundler.onResolve({ filter: /^wasm:/ }, ({ path }) => ({
      path: path.slice(5),
      namespace: 'wasm',
    }));
    bundler.onResolve({ filter: /^\./ }, ({ path, importer }) => {
      const file = importer && variantOf(path, importer, 'page');
      return file ? { path: file } : undefined;
    });
    bundler.onLoad({ filter: /./, namespace: 'wasm' }, ({ path }) =>
      path === 'files'
        ? { contents: moduleFiles }
        : { contents: readFileSync(wasmFolder + path), loader: 'copy' },
    );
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
      fetched.map((file) => [`wasm/${file.replace(/.wasm$/, '')}`, `wasm:${file}`]),
    ),
  },
  plugins: [asPackaged],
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
    '.wasm': 'base64',
    '.woff2': 'file',
    '.woff': 'empty',
    '.ttf': 'empty',
  },
};
