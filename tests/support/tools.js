import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const CURRENT_NODE_VERSION = '26.10.0';

/** A command from tests/runtimes/package.json. */
export function tool(name) {
  const path = fileURLToPath(new URL(`../runtimes/node_modules/.bin/${name}`, import.meta.url));
  if (!existsSync(path)) throw new Error(`Run \`npm ci --prefix tests/runtimes\` to get ${name}.`);
  return path;
}

/** Node's makers publish no npm package, so it comes from conda-forge. */
export function nodeOfVersion(version) {
  const cache = process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache');
  const prefix = join(cache, 'splitbase', `nodejs-${version}`);
  const path = join(prefix, 'bin/node');
  if (existsSync(path)) return path;
  try {
    execFileSync('micromamba', [
      'create',
      '-y',
      '-q',
      '-p',
      prefix,
      '-c',
      'conda-forge',
      `nodejs=${version}`,
    ]);
  } catch (cause) {
    throw new Error(
      `Install micromamba to fetch Node ${version}. For a current Node, CURRENT_NODE can name a path.`,
      { cause },
    );
  }
  return path;
}

export const currentNode = () => process.env.CURRENT_NODE ?? nodeOfVersion(CURRENT_NODE_VERSION);
