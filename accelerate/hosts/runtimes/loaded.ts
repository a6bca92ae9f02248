// What Node's synchronous and asynchronous `load` hooks share.
import type { LoadFnOutput } from 'node:module';
import { fileURLToPath } from 'node:url';
import { FILTER } from '../../transform.js';
import type { Editor } from './editor.js';

/** Most files are passed over by their URL, without decoding their text. */
export function editLoaded(url: string, loaded: LoadFnOutput, edit: Editor): LoadFnOutput {
  if (!url.startsWith('file:') || !loaded.source || !FILTER.test(url)) return loaded;
  const { source } = loaded;
  const text = typeof source === 'string' ? source : Buffer.from(source as Uint8Array).toString();
  return { ...loaded, source: edit(fileURLToPath(url), text) ?? source };
}
