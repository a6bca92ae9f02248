// The esbuild plugins that give ts/ its variants and its modules, for the package and for the demo.
// SPLITBASE_WASM names another folder of modules.
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describeModuleFiles } from './module-files.mjs';
import { variantOf } from './variants.mjs';

const root = fileURLToPath(new URL('..', import.meta.url));
export const wasmFolder = resolve(process.env.SPLITBASE_WASM ?? join(root, 'wasm/prebuilt'));
export const modules = readdirSync(wasmFolder).filter((name) => name.endsWith('.wasm'));

/** @type {(variant: string) => import('esbuild').Plugin} */
const useVariants = (variant) => ({
  name: 'use-variants',
  setup: (bundler) =>
    bundler.onResolve({ filter: /^\./ }, ({ path, importer }) => {
      const file = variantOf(path, importer, variant);
      return file ? { path: file } : undefined;
    }),
});

/** @type {(name: string, encoding: BufferEncoding) => string} */
const textOf = (name, encoding) => JSON.stringify(readFileSync(join(wasmFolder, name), encoding));

/** @type {(name: string) => string} */
const embedForPages = (name) => `export default ${textOf(name, 'hex')};`;

/**
 * Both are embedded, and not read from files, so that a bundle for Node is still a single file.
 * @param {string} name
 */
function embedBoth(name) {
  const fused = name.replace('.wasm', '.fused.wasm');
  if (!modules.includes(fused)) return `export default ${textOf(name, 'base64')};`;
  return `import { bestOf } from './ts/runtime/fusing.js';
    export default /* @__PURE__ */ bestOf(${textOf(name, 'base64')}, ${textOf(fused, 'base64')});`;
}

/** @type {(embed: (name: string) => string) => import('esbuild').Plugin} */
const embedModules = (embed) => ({
  name: 'embed-modules',
  setup: (bundler) =>
    bundler.onLoad({ filter: /\.wasm$/ }, ({ path }) => ({
      contents: embed(basename(path)),
      resolveDir: root,
    })),
});

/** @type {import('esbuild').Plugin} */
const listModules = {
  name: 'list-modules',
  setup(bundler) {
    const filter = /^wasm:files$/;
    bundler.onResolve({ filter }, ({ path }) => ({ path, namespace: 'generated' }));
    bundler.onLoad({ filter }, () => ({ contents: describeModuleFiles(wasmFolder) }));
  },
};

export const FOR_PAGES = [useVariants('page'), embedModules(embedForPages), listModules];
export const FOR_NODE = [useVariants('node'), embedModules(embedBoth)];
