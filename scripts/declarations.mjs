// Emits the type declarations, in a form that every TypeScript from 5.0 on reads under any target.
import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, relative } from 'node:path';

/** @type {[RegExp, string][]} */
const REWRITES = [
  [/^\/\/\/ <reference lib="esnext\.disposable".*\n/gm, ''], // not before 5.2; see globals.d.ts
  [/\bUint8Array<ArrayBuffer>/g, 'ReturnType<typeof Uint8Array.of>'], // not generic before 5.7
  [/^ *#private;\n/gm, ''], // an error under the target ES5, which is the default before 6.0
];

// The public types of accelerate/, which name nothing else in it.
const HOST_FILES = ['register.ts', 'plugin.ts', 'loader.ts', 'doctor/row.ts'];
const EACH_ALONE = [
  '--ignoreConfig',
  '--declaration',
  '--emitDeclarationOnly',
  '--noCheck',
  '--noResolve',
];

/**
 * @param {string} root the repository
 * @param {string} outdir
 */
export function emitDeclarations(root, outdir) {
  const manifest = createRequire(import.meta.url).resolve('typescript/package.json');
  const tsc = join(dirname(manifest), 'bin/tsc');
  execFileSync(process.execPath, [tsc, '-p', root, '--outDir', outdir], { stdio: 'inherit' });
  const hosts = join(root, 'accelerate/hosts');
  const files = HOST_FILES.map((file) => join(hosts, file));
  const folders = ['--rootDir', hosts, '--outDir', outdir];
  execFileSync(process.execPath, [tsc, ...EACH_ALONE, ...folders, ...files], { stdio: 'inherit' });

  const globals = join(outdir, 'globals.d.ts');
  for (const name of readdirSync(outdir, { recursive: true, encoding: 'utf8' })) {
    if (!name.endsWith('.d.ts')) continue;
    const path = join(outdir, name);
    let text = readFileSync(path, 'utf8');
    for (const [pattern, replacement] of REWRITES) text = text.replace(pattern, replacement);
    const reference = relative(dirname(path), globals).replaceAll('\\', '/');
    writeFileSync(path, `/// <reference path="${reference}" />\n${text}`);
  }
  cpSync(join(root, 'ts/globals.d.ts'), globals);
}
