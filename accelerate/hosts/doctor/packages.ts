// Finds a project's packages, and who depends on each, in any package manager's node_modules.
import { basename, dirname, join } from 'node:path';
import { existsSync, readdirSync, readFileSync, realpathSync } from '../../files.js';

export interface Package {
  /** From its package.json, or else its folder's. */
  name: string;
  usedBy: Set<string>;
}

type Manifest = { name?: string } & Partial<
  Record<`${'d' | 'devD' | 'optionalD' | 'peerD'}ependencies`, object>
>;

// Where pnpm, Bun and Deno keep a folder for each package, with a node_modules of its own.
const STORES = ['.pnpm', '.bun', '.deno'];

export const isPackage = (folder: string): boolean => existsSync(join(folder, 'package.json'));

/** A manifest that cannot be read hides nothing but its own dependencies. */
function readManifest(folder: string): Manifest {
  try {
    return Object(JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8').trimStart()));
  } catch {
    return {};
  }
}

function childrenOf(folder: string): string[] {
  if (!existsSync(folder)) return [];
  const entries = readdirSync(folder, { withFileTypes: true });
  return entries.filter((entry) => !entry.isFile()).map(({ name }) => join(folder, name));
}

function installedIn(folder: string): string[] {
  return childrenOf(join(folder, 'node_modules')).flatMap((child) => {
    if (STORES.includes(basename(child))) return childrenOf(child).flatMap(installedIn);
    return basename(child).startsWith('@') ? childrenOf(child) : [child];
  });
}

/** As Node does. */
function resolvePackage(name: string, from: string): string | undefined {
  const candidate = join(from, 'node_modules', name);
  if (isPackage(candidate)) return candidate;
  return dirname(from) === from ? undefined : resolvePackage(name, dirname(from));
}

/** By real path, all that is installed in `root`, and all that it reaches from there. */
export function findPackages(root: string): Map<string, Package> {
  const packages = new Map<string, Package>();
  const pending: [folder: string, user?: string][] = [[root]];
  for (const [link, user] of pending) {
    const folder = realpathSync(link);
    if (!packages.has(folder)) {
      const manifest = readManifest(folder);
      const name = manifest.name ?? basename(folder);
      packages.set(folder, { name, usedBy: new Set() });
      const wanted = Object.keys({
        ...manifest.dependencies,
        ...manifest.optionalDependencies,
        ...manifest.peerDependencies,
        ...(!folder.includes('node_modules') && manifest.devDependencies),
      });
      for (const found of wanted.map((dependency) => resolvePackage(dependency, folder))) {
        if (found) pending.push([found, name]);
      }
      for (const child of installedIn(folder).filter(isPackage)) pending.push([child]);
    }
    if (user) packages.get(folder)!.usedBy.add(user);
  }
  return packages;
}
