// Watches the calls into the library's modules, and caps their memory. Import it before any call.
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { watchModules } from './modules.js';

/** Stands for the name of every export. */
export const ANY_EXPORT = Symbol('any export');

const listeners = new Map();

function watched(name, exported) {
  if (typeof exported !== 'function') return exported;
  return (...values) => {
    listeners.get(name)?.(...values);
    listeners.get(ANY_EXPORT)?.(...values);
    return exported(...values);
  };
}

export const modules = watchModules(undefined, (exports) =>
  Object.fromEntries(Object.entries(exports).map(([name, e]) => [name, watched(name, e)])),
);

/** Runs `listener` on each call of this export, in any module. Returns the function that stops it. */
export function listenTo(name, listener) {
  listeners.set(name, listener);
  return () => void listeners.delete(name);
}

/** Listens only while `work` runs, which must be synchronous. */
export function whenCalled(name, listener, work) {
  const stop = listenTo(name, listener);
  try {
    return work();
  } finally {
    stop();
  }
}

export function callsOf(name, work) {
  let count = 0;
  whenCalled(name, () => count++, work);
  return count;
}

/** For each module that starts later. Every test file has a process of its own. */
export function capMemory(mebibytes) {
  setFlagsFromString(`--wasm-max-mem-pages=${16 * mebibytes}`);
}

/** Finalizers run only later, in a task of their own. */
export function collectGarbage() {
  setFlagsFromString('--expose-gc');
  runInNewContext('gc')();
}

/** What JavaScript holds, without yielding, so that no finalizer runs. */
export function heldByJavaScript() {
  setFlagsFromString('--no-concurrent-array-buffer-sweeping');
  collectGarbage();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}
