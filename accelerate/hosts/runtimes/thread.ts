// The hooks of `import` before Node 22.15, which run on a thread of their own.
import type { InitializeHook, LoadHook } from 'node:module';
import type { MessagePort } from 'node:worker_threads';
import { editorFor, type Editor } from './editor.js';
import { editLoaded } from './loaded.js';

let edit: Editor;

export const initialize: InitializeHook<MessagePort> = (port) => {
  edit = editorFor((copy) => port.postMessage(copy));
};

export const load: LoadHook = async (url, context, next) =>
  editLoaded(url, await next(url, context), edit);
