import { readFileSync } from '../../files.js';
import { FILTER } from '../../transform.js';
import type { Editor } from './editor.js';

interface Builder {
  onLoad(which: { filter: RegExp }, load: (file: { path: string }) => object): void;
}

declare const Bun: { plugin(plugin: { name: string; setup(builder: Builder): void }): void };

export function hookBun(edit: Editor): undefined {
  Bun.plugin({
    name: 'splitbase',
    setup: (builder) =>
      builder.onLoad({ filter: FILTER }, ({ path }) => {
        const source = readFileSync(path, 'utf8');
        return { contents: edit(path, source) ?? source, loader: 'js' };
      }),
  });
}
