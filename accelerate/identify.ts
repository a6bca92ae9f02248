// Tells whether an installed package is, to the byte, a version that was tested.
import { join } from 'node:path';
import { existsSync, readFileSync } from './files.js';
import type { Library } from './library.js';

/** An installed copy of a library. */
export interface Copy {
  name: string;
  version: string;
  /** The folder of its package.json. */
  path: string;
  accelerated: boolean;
  /** Why not. */
  reason?: string;
}

/** The bytes that went into a hash, by the file's name. */
export type Hashed = Map<string, Buffer>;

/** One hash of every file that is edited or bypassed, with its name. A version may lack some. */
export function hashFiles(library: Library, root: string, hashed?: Hashed): string {
  // Not imported, as an app that loads no library should not wait for it.
  const hash = process.getBuiltinModule('node:crypto').createHash('sha256');
  for (const file of [...library.edited, ...library.bypassed].sort()) {
    if (!existsSync(join(root, file))) continue;
    const bytes = readFileSync(join(root, file));
    hash.update(`${file} ${bytes.length}\n`).update(bytes);
    hashed?.set(file, bytes);
  }
  return hash.digest('base64url');
}

function whyNot(
  library: Library,
  root: string,
  name: string,
  version: string,
  hashed?: Hashed,
): string | undefined {
  if (name !== library.name) return `it is not ${library.name} but a fork`;
  if (!Object.hasOwn(library.versions, version)) return 'this version has not been tested';
  if (library.versions[version] !== hashFiles(library, root, hashed)) {
    return 'its files differ from the published ones';
  }
  return undefined;
}

/** `root` holds a package.json. `hashed` is filled with the files that were read. */
export function identify(library: Library, root: string, hashed?: Hashed): Copy {
  // Trimming drops a byte order mark, which Node allows.
  const manifest = readFileSync(join(root, 'package.json'), 'utf8').trim();
  const { name, version } = JSON.parse(manifest) as Pick<Copy, 'name' | 'version'>;
  const reason = whyNot(library, root, name, version, hashed);
  return { name, version, path: root, accelerated: !reason, ...(reason && { reason }) };
}
