/** An installed copy of a library that splitbase knows. */
export interface Row {
  name: string;
  version: string;
  /** The folder of its package.json. */
  path: string;
  /** The names of the packages whose dependency it is. */
  usedBy: string[];
  accelerated: boolean;
  /** Why it is not accelerated. */
  reason?: string;
}
