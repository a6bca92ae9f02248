// The rows of `doctor` and of `report`. `canRun` says whether this runtime can run splitbase.
import { join, sep } from 'node:path';
import { realpathSync } from '../../files.js';
import { identify, type Copy } from '../../identify.js';
import { LIBRARIES } from '../../libraries/index.js';
import { FILTER } from '../../transform.js';
import { findPackages, type Package } from './packages.js';
import type { Row } from './row.js';

function toRows(copies: Copy[], packages: Map<string, Package>, canRun: boolean): Row[] {
  const obstacle = canRun ? undefined : 'WebAssembly with SIMD cannot run here';
  const key = ({ name, version, path }: Copy): string => `${name} ${version} ${path}`;
  return copies
    .toSorted((a, b) => key(a).localeCompare(key(b), 'en', { numeric: true }))
    .map(({ name, version, path, reason = obstacle }) => ({
      name,
      version,
      path,
      usedBy: [...(packages.get(realpathSync(path))?.usedBy ?? [])].sort(),
      accelerated: !reason,
      ...(reason && { reason }),
    }));
}

/** A package is a library's copy by its own name, or as a fork by its folder's. */
function copyAt(path: string, { name }: Package): Copy[] {
  const library = LIBRARIES.find(
    (known) => known.name === name || path.endsWith(join(sep, 'node_modules', known.name)),
  );
  if (!library) return [];
  const copy = identify(library, path);
  if (FILTER.test(join(path, library.edited[0]!))) return [copy];
  return [{ ...copy, accelerated: false, reason: 'it is installed under another name' }];
}

/** For all that is installed in a project. */
export function survey(root: string, canRun: boolean): Row[] {
  const packages = findPackages(root);
  const copies = [...packages].flatMap(([path, found]) => copyAt(path, found));
  return toRows(copies, packages, canRun);
}

/** For copies that were loaded. Their users are sought from the folder above all node_modules. */
export function rowsOf(copies: Copy[], canRun: boolean): Row[] {
  const roots = new Set(copies.map(({ path }) => path.split(`${sep}node_modules${sep}`)[0] || sep));
  return toRows(copies, new Map([...roots].flatMap((root) => [...findPackages(root)])), canRun);
}
