// splitbase/plugin.js: the transform as each bundler's plugin. The types are our own, so that no
// bundler need be installed.
import { basename, join } from 'node:path';
import { readFileSync } from '../files.js';
import { FILTER } from '../transform.js';
import { DIST, editForBundle } from './edit-for-bundle.js';

/** It fits the `plugins` of the bundler that it is made for. */
export interface Plugin {
  name: string;
}

interface EsbuildBuild {
  onResolve(
    which: { filter: RegExp },
    resolve: (request: { path: string; importer: string }) => object | undefined,
  ): void;
  onLoad(
    which: { filter: RegExp; namespace: string },
    load: (file: { path: string }) => object | undefined,
  ): void;
}

interface WebpackCompiler {
  options: { module: { rules: unknown[] } };
}

interface RollupContext {
  emitFile(file: { type: 'asset'; name: string; source: Uint8Array }): string;
}

const name = 'splitbase';

// Vite and webpack copy the file that such a URL names. Rollup and esbuild must be told to.
const LOAD_JS = join(DIST, 'load.js');
const MODULE_URL = /new URL\("(\.\/wasm\/[\w.]+)", import\.meta\.url\)/g;

function refuseOptions(call: string, options: unknown): void {
  if (options !== undefined) throw new TypeError(`splitbase's ${call}() takes no options`);
}

/** It must see a file before any other plugin does, as it knows the file by its text. */
const editing = {
  name,
  transform: {
    order: 'pre',
    handler(source: string, id: string) {
      const path = id.replace(/\?v=\w+$/, ''); // from Vite's development server
      const code = path.startsWith('\0') ? undefined : editForBundle(path, source);
      // The edits add no line, so the source map stays right to the line.
      return code === undefined ? undefined : { code, map: null };
    },
  },
};

/** @example export default { input: 'app.js', plugins: [rollup(), nodeResolve(), commonjs()] }; */
export function rollup(options?: never): Plugin {
  refuseOptions('rollup', options);
  const plugin = {
    ...editing,
    load(this: RollupContext, id: string) {
      if (id !== LOAD_JS) return undefined;
      return readFileSync(id, 'utf8').replaceAll(MODULE_URL, (_, file: string) => {
        const source = readFileSync(join(DIST, file));
        const asset = this.emitFile({ type: 'asset', name: basename(file), source });
        return `import.meta.ROLLUP_FILE_URL_${asset}`;
      });
    },
  };
  return plugin;
}

/** @example await build({ entryPoints: ['app.js'], bundle: true, splitting: true, plugins: [esbuild()] }); */
export function esbuild(options?: never): Plugin & { setup(build: unknown): void } {
  refuseOptions('esbuild', options);
  return {
    name,
    setup(build: EsbuildBuild) {
      const namespace = 'file';
      build.onLoad({ filter: FILTER, namespace }, ({ path }) => {
        const contents = editForBundle(path, readFileSync(path, 'utf8'));
        return contents === undefined ? undefined : { contents };
      });
      build.onLoad({ filter: /load\.js$/, namespace }, ({ path }) => {
        if (path !== LOAD_JS) return undefined;
        const imports: string[] = [];
        const body = readFileSync(path, 'utf8').replaceAll(MODULE_URL, (_, file: string) => {
          const count = imports.push(`import __file${imports.length} from "${file}";`);
          return `new URL(__file${count - 1}, import.meta.url)`;
        });
        return { contents: body + imports.join('\n') };
      });
      // Vite would leave the import in place if it were the one to resolve it.
      build.onResolve({ filter: /\.wasm$/ }, ({ path, importer }) =>
        importer === LOAD_JS ? { path, namespace: name } : undefined,
      );
      build.onLoad({ filter: /\.wasm$/, namespace: name }, ({ path }) => ({
        contents: readFileSync(join(DIST, path)),
        loader: 'file',
      }));
    },
  };
}

/** @example export default { plugins: [vite()] }; */
export function vite(options?: never): Plugin {
  refuseOptions('vite', options);
  const plugin = {
    ...editing,
    enforce: 'pre',
    // The development server bundles dependencies apart: by Rolldown from Vite 8, and esbuild before.
    config(this: { meta?: { rolldownVersion?: string } } | undefined) {
      const optimizeDeps = this?.meta?.rolldownVersion
        ? { rolldownOptions: { plugins: [editing] } }
        : { esbuildOptions: { plugins: [esbuild()] } };
      return { optimizeDeps };
    },
  };
  return plugin;
}

/** @example export default { plugins: [webpack()] }; */
export function webpack(options?: never): Plugin & { apply(compiler: unknown): void } {
  refuseOptions('webpack', options);
  return {
    name,
    apply(compiler: WebpackCompiler) {
      compiler.options.module.rules.push({
        test: FILTER,
        enforce: 'pre',
        loader: join(DIST, 'loader.js'),
      });
    },
  };
}
