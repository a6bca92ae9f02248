// splitbase/loader.js: a loader for webpack and Turbopack, and so for Next.js.
import { FILTER } from '../transform.js';
import { editForBundle } from './edit-for-bundle.js';

/** Matches the paths of the files that the loader may edit. */
export const filter: RegExp = FILTER;

export default function loader(this: { resourcePath: string }, source: string): string {
  return editForBundle(this.resourcePath, source) ?? source;
}
