// All that a bundle loads at first. The rest comes in the background after the first slow call, and
// until it is here the libraries answer for themselves.
import { createLink } from '../../runtime/link.js';

const arrivals = new Map<string, unknown>();

/** Undefined until `fetchIt` has delivered. It is tried once, as a failure would only repeat. */
function once<Value>(name: string, fetchIt: () => Promise<Value>): Value | undefined {
  if (!arrivals.has(name)) {
    arrivals.set(name, undefined);
    fetchIt().then(
      (value) => arrivals.set(name, value),
      (error: unknown) => console.warn(`splitbase could not load ${name}, so it stays off.`, error),
    );
  }
  return arrivals.get(name) as Value | undefined;
}

const background = () => once('its code', () => import('./code.js'));

export const link = createLink({
  patches: (folder) => background()?.PATCHES[folder],
  // Only a patch asks for an export, so the code has come.
  supply: (name) => once(name, () => background()!.load(name)),
});
