// All that a bundle loads at first. The rest comes in the background after the first slow call, and
// until it is here the libraries answer for themselves.
import { createLink } from '../../runtime/link.js';

let code: typeof import('./code.js') | undefined;
const waiting = new Set<() => void>();
const supplied = new Map<string, unknown>();

// Nothing is tried twice, as a failure would only repeat at every call.
const warn = (name: string) => (error: unknown) =>
  console.warn(`splitbase could not load ${name}, so it stays off.`, error);

async function fetchCode(): Promise<void> {
  code = await import('./code.js');
  for (const retry of waiting) retry();
}

export const link = createLink({
  patches(folder, retry) {
    if (code) return code.PATCHES[folder];
    if (!waiting.size) fetchCode().catch(warn('its code'));
    waiting.add(retry);
    return undefined;
  },

  // Only a patch asks for an export, so the code has come.
  supply(name) {
    if (!supplied.has(name)) {
      supplied.set(name, undefined);
      code!.load(name).then((value) => supplied.set(name, value), warn(name));
    }
    return supplied.get(name);
  },
});
