// The app in app/, which `npm ci --prefix tests/hosts/app` installs.
import { cpSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, run } from '../package/sandbox.js';

export const APP = join(ROOT, 'tests/hosts/app');
export const INSTALLED = join(APP, 'node_modules/splitbase');
export const FLAG = ['--import', 'splitbase/register.js'];

/** Builds this checkout into the app's node_modules, where a user's copy would be. */
export async function installSplitbase() {
  if (!existsSync(join(APP, 'node_modules/viem'))) {
    throw new Error('Run `npm ci --ignore-scripts --prefix tests/hosts/app` to install the app.');
  }
  rmSync(INSTALLED, { recursive: true, force: true });
  await run(ROOT, process.execPath, 'scripts/build.mjs', '--out', join(INSTALLED, 'dist'));
  cpSync(join(ROOT, 'package.json'), join(INSTALLED, 'package.json'));
}

/** The JSON that a command prints in the app. */
export const printed = async (...command) => JSON.parse((await run(APP, ...command)).stdout);
