// Edits files as `require` compiles them.
import Module from 'node:module';
import type { Editor } from './editor.js';

interface Compiling {
  _compile(source: string, path: string, format?: string): unknown;
}

/** An ES module goes to `editModule`, if there is one, and CommonJS to `edit`. */
export function hookCompile(edit: Editor, editModule?: Editor): void {
  const prototype = Module.prototype as unknown as Compiling;
  const compile = prototype._compile;
  prototype._compile = function (source, path, format) {
    const edited = (format === 'module' ? editModule : edit)?.(path, source);
    return compile.call(this, edited ?? source, path, format);
  };
}
