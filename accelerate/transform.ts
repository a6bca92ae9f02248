// The one transform. Every host passes it the files whose paths match FILTER.
import { join } from 'node:path';
import { existsSync } from './files.js';
import { identify, type Copy, type Hashed } from './identify.js';
import { LIBRARIES } from './libraries/index.js';
import type { Edit, Library } from './library.js';

/**
 * Source text to end an edited file with. It declares `__link`, the result of `createLink`, in a
 * way that is hoisted: as an import, or as a function that forwards its arguments.
 */
export type DeclareLink = (format: 'module' | 'commonjs', library: Library) => string;

export interface Transformed {
  copy: Copy;
  /** Undefined if the file is to load as it is. */
  code?: string;
}

const pathPattern = (path: string): string =>
  path.replaceAll('.', '\\.').replaceAll('/', '[\\\\/]');

/** The folder may be an alias that extends the name, and Deno's cache puts the version after it. */
function patternOf({ name, edited }: Library): string {
  const root = `[\\\\/]${pathPattern(name)}[^\\\\/]*(?:[\\\\/]\\d[^\\\\/]*)?`;
  return `${root}[\\\\/](${edited.map(pathPattern).join('|')})$`;
}

const PATTERNS = LIBRARIES.map((library) => ({ library, pattern: new RegExp(patternOf(library)) }));

/** Matches the path of any file that may be edited. Go and Rust read it as JavaScript does. */
export const FILTER = new RegExp(LIBRARIES.map(patternOf).join('|'));

function applyEdit(source: string, { find, replacement }: Edit): string {
  const count = find.global ? 1 : (source.match(new RegExp(find, `${find.flags}g`))?.length ?? 0);
  if (count !== 1) throw new Error(`splitbase expected ${find} once, and found it ${count} times`);
  return source.replace(find, replacement);
}

/** The text of one of `library.edited`, which is trusted to be that of `version`. */
export function editSource(
  library: Library,
  version: string,
  file: string,
  source: string,
  declareLink: DeclareLink,
): string | undefined {
  const edits = library.edits(file, version);
  if (!edits.length) return undefined;
  const format = /^export /m.test(source) ? 'module' : 'commonjs';
  return `${edits.reduce(applyEdit, source)}
function __splitbase(patch, context) { return __link("${library.folder}", patch, context); }
${declareLink(format, library)}
`;
}

// One hashing of a package serves each of its files once. A file that comes again, or with another
// text, has the package hashed afresh, as it may be patched or upgraded while a bundler watches.
const known = new Map<string, { copy: Copy; unserved: Hashed }>();

function identifyFor(library: Library, root: string, file: string, source: string): Copy {
  const isHashed = (hashed: Hashed): boolean => hashed.get(file)?.toString() === source;
  let entry = known.get(root);
  if (!entry || !isHashed(entry.unserved)) {
    const unserved: Hashed = new Map();
    entry = { copy: identify(library, root, unserved), unserved };
    known.set(root, entry);
    if (entry.copy.accelerated && !isHashed(unserved)) {
      const reason = `another hook or plugin changed ${file} first`;
      return { ...entry.copy, accelerated: false, reason };
    }
  }
  entry.unserved.delete(file);
  return entry.copy;
}

/** Undefined for a file that is no library's. `path` is a file's, with no query. */
export function transform(
  path: string,
  source: string,
  declareLink: DeclareLink,
): Transformed | undefined {
  for (const { library, pattern } of PATTERNS) {
    const file = pattern.exec(path)?.[1];
    if (!file) continue;
    const root = path.slice(0, -file.length - 1);
    if (!existsSync(join(root, 'package.json'))) continue;
    const name = file.replaceAll('\\', '/');
    const copy = identifyFor(library, root, name, source);
    if (!copy.accelerated) return { copy };
    return { copy, code: editSource(library, copy.version, name, source, declareLink) };
  }
  return undefined;
}
