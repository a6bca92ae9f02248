// Edits what `require` loads, where there is no hook that is fit for it.
import Module, { createRequire } from 'node:module';
import { readFileSync } from '../../files.js';
import { FILTER } from '../../transform.js';
import type { Editor } from './editor.js';

interface Compiling {
  _compile(source: string, path: string, format?: string): unknown;
}

const STATIC_IMPORT = /^(?:import|export)\b[^'";=(]*\bfrom\s*['"]([^'"]+)/gm;
const visited = new Set<string>();

/**
 * When `require` loads an ES module, no hook sees what that imports. So the libraries' files among
 * those imports are required first, which edits them and leaves them in the cache of ES modules.
 */
function requireLibrariesFirst(path: string, source: string): void {
  for (const [, specifier] of source.matchAll(STATIC_IMPORT)) {
    try {
      const requireHere = createRequire(path);
      const imported = requireHere.resolve(specifier!);
      if (visited.has(imported) || !/\.m?js$/.test(imported)) continue;
      visited.add(imported);
      if (FILTER.test(imported)) requireHere(imported);
      else requireLibrariesFirst(imported, readFileSync(imported, 'utf8'));
    } catch {
      // Only `import` resolves it, or else Node is about to report the same failure.
    }
  }
}

export function hookRequire(edit: Editor): void {
  const prototype = Module.prototype as unknown as Compiling;
  const compile = prototype._compile;
  prototype._compile = function (source, path, format) {
    // Deno reads an ES module afresh, so an edit would be reported and not made.
    if (format === 'module' && 'Deno' in globalThis)
      return compile.call(this, source, path, format);
    if (format === 'module') requireLibrariesFirst(path, source);
    return compile.call(this, edit(path, source) ?? source, path, format);
  };
}
