// How esbuild bundles the page. Every URL in the result is relative, so any sub-path serves it.
import { fileURLToPath } from 'node:url';

export const demoFolder = fileURLToPath(new URL('.', import.meta.url));

/** @type {import('esbuild').BuildOptions} */
export const bundleOptions = {
  absWorkingDir: demoFolder,
  entryPoints: {
    index: 'index.html',
    icon: 'icon.svg',
    page: 'src/main.tsx',
    style: 'src/styles/index.css',
    worker: 'src/worker.ts',
  },
  bundle: true,
  minify: true,
  format: 'esm',
  target: 'es2022',
  assetNames: 'fonts/[name]',
  legalComments: 'linked',
  // Every browser with WebAssembly SIMD reads WOFF2, so KaTeX's older formats are left out.
  loader: {
    '.html': 'copy',
    '.svg': 'copy',
    '.wasm': 'base64',
    '.woff2': 'file',
    '.woff': 'empty',
    '.ttf': 'empty',
  },
};
