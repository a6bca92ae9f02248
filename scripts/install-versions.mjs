// Installs many versions of a package side by side, under build/, and keeps them for the next run.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const INSTALLS = fileURLToPath(new URL('../build/libraries', import.meta.url));

/**
 * Returns the folder of an app with this package.json.
 * @param {object} manifest
 */
export function installApp(manifest) {
  const text = JSON.stringify({ private: true, type: 'module', ...manifest });
  const folder = join(INSTALLS, createHash('sha256').update(text).digest('hex').slice(0, 16));
  if (!existsSync(folder)) {
    mkdirSync(INSTALLS, { recursive: true });
    // Renamed when whole, so that an install which fails is not kept.
    const draft = mkdtempSync(`${folder}-`);
    writeFileSync(join(draft, 'package.json'), text);
    const flags = ['--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
    execFileSync('npm', ['install', ...flags], { cwd: draft, encoding: 'utf8' });
    renameSync(draft, folder);
  }
  return folder;
}

/**
 * Dependencies that install each version as NAME-VERSION.
 * @param {string} name
 * @param {string[]} versions
 */
export const aliasesOf = (name, versions) =>
  Object.fromEntries(versions.map((version) => [`${name}-${version}`, `npm:${name}@${version}`]));

/**
 * Returns a function from a version to its package's folder.
 * @param {string} name
 * @param {string[]} versions
 * @returns {(version: string) => string}
 */
export function installVersions(name, versions) {
  const app = installApp({ dependencies: aliasesOf(name, versions) });
  return (version) => join(app, 'node_modules', `${name}-${version}`);
}
