#!/usr/bin/env node
// npx splitbase doctor [folder] [--json]
import { join, relative, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { isSupported } from 'splitbase';
import { existsSync, realpathSync } from '../files.js';
import { isPackage } from './doctor/packages.js';
import type { Row } from './doctor/row.js';
import { survey } from './doctor/survey.js';

const USAGE = `Usage: splitbase doctor [folder] [--json]

Shows each copy of a curve library in a project, who uses it, and whether splitbase accelerates it.`;

function fail(message: string): never {
  console.error(message);
  process.exit(2);
}

function readArguments(): { folder: string; isJson: boolean } {
  const options = { json: { type: 'boolean' }, help: { type: 'boolean', short: 'h' } } as const;
  let parsed;
  try {
    parsed = parseArgs({ options, allowPositionals: true });
  } catch (error) {
    fail(`${(error as Error).message}\n\n${USAGE}`);
  }
  if (parsed.values.help) {
    console.log(USAGE);
    process.exit();
  }
  const [command, folder = '.', ...extra] = parsed.positionals;
  if (command !== 'doctor' || extra.length) fail(USAGE);
  return { folder: resolve(folder), isJson: Boolean(parsed.values.json) };
}

function describe(row: Row, root: string): string {
  const verdict = row.accelerated ? 'accelerated' : `not accelerated, as ${row.reason}`;
  const users = row.usedBy.join(', ') || 'no package that declares it';
  const text = `${row.name} ${row.version}: ${verdict}\n  in ${relative(root, row.path)}\n  used by ${users}`;
  // Names come from packages' own files, and must not steer the terminal.
  return text.replaceAll(/[^\P{Cc}\n]/gu, '?');
}

function summary(rows: Row[]): string {
  if (!rows.length) return 'No library that splitbase accelerates is installed here.';
  const count = rows.filter(({ accelerated }) => accelerated).length;
  return (
    `Accelerated: ${count} of ${rows.length}, once the app runs with ` +
    '--import splitbase/register.js or is bundled with splitbase/plugin.js.'
  );
}

const { folder, isJson } = readArguments();
if (!isPackage(folder)) fail(`There is no package.json in ${folder}. Name the project's folder.`);
if (existsSync(join(folder, '.pnp.cjs'))) {
  fail("doctor reads node_modules, which Yarn's Plug'n'Play does not write.");
}
const root = realpathSync(folder);
const rows = survey(root, isSupported());
if (isJson) console.log(JSON.stringify(rows, undefined, 2));
else console.log([...rows.map((row) => describe(row, root)), summary(rows)].join('\n\n'));
