// Runtimes that compile no bytes, and take only the modules that a bundler hands them.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { createContext, runInContext } from 'node:vm';
import { p256 } from '@noble/curves/nist.js';
import { describe, expect, test } from 'vitest';
import { ROOT, run } from '../package/sandbox.js';
import { toBytes } from '../support/random.js';
import { currentNode, tool } from '../support/tools.js';
import { WORKS } from './expected.js';
import { explains, printed, useProject } from './project.js';

const project = useProject();
const modulesIn = (folder) => readdirSync(folder).filter((file) => file.endsWith('.wasm'));
const namesIn = (folder) =>
  modulesIn(folder)
    .map((file) => file.match(/p\d{3}(_hash)?/)?.[0] ?? file)
    .sort();
const NIST_MODULES = ['p256', 'p384', 'p521'].flatMap((name) => [name, `${name}_hash`]);
const PUBLIC_KEY = [...p256.getPublicKey(toBytes(7n, 32))];

// The default date is from before workerd allowed compiling at start-up, so it is the stricter one.
function inWorkerd(folder, main, date = '2025-01-01') {
  const modules = modulesIn(folder).map((file) => `, (name = "${file}", wasm = embed "${file}")`);
  const config = `
    using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (services = [(name = "main", worker = (
      modules = [(name = "${main}", esModule = embed "${main}")${modules.join('')}],
      compatibilityDate = "${date}",
    ))]);`;
  writeFileSync(join(folder, 'config.capnp'), config);
  return printed(folder, tool('workerd'), 'test', 'config.capnp');
}

describe('workerd', () => {
  const bundle = (main, conditions) =>
    project.bundle(`${main}-${conditions}`, [main], { conditions, loader: { '.wasm': 'copy' } });

  describe.each([
    ['workerd.js', '2025-01-01'],
    ['start-up.js', '2026-12-01'],
  ])('%s, dated %s', (main, date) => {
    test('with its export condition', async () => {
      expect(await inWorkerd(await bundle(main, ['workerd']), main, date)).toEqual(WORKS);
    });

    test('without it, the first call names the condition', async () => {
      expect(await inWorkerd(await bundle(main, []), main, date)).toEqual(
        explains('WASM_BLOCKED', '"workerd"'),
      );
    });
  });

  test('esbuild ships one module for P-256', async () => {
    const folder = await bundle('p256-only.js', ['workerd']);
    expect(namesIn(folder)).toEqual(['p256']);
    expect(await inWorkerd(folder, 'p256-only.js')).toEqual(PUBLIC_KEY);
  });
});

describe('wrangler', () => {
  async function dryRun(name, main) {
    const outdir = project.emptyFolder(name);
    const flags = ['--dry-run', '--name=test', '--compatibility-date=2025-01-01'];
    const offline = ['WRANGLER_SEND_METRICS=false', 'WRANGLER_HIDE_BANNER=true'];
    const command = [currentNode(), tool('wrangler'), 'deploy', main, `--outdir=${outdir}`];
    const home = `XDG_CONFIG_HOME=${project.emptyFolder(`${name}-home`)}`;
    await run(project.folder, 'env', ...offline, home, ...command, ...flags);
    return outdir;
  }

  test('needs no configuration', async () => {
    expect(await inWorkerd(await dryRun('all', 'workerd.js'), 'workerd.js')).toEqual(WORKS);
  });

  test('ships every module of an entry point', async () => {
    expect(namesIn(await dryRun('nist', 'p256-only.js'))).toEqual(NIST_MODULES);
  });

  test('ships one module after esbuild', async () => {
    const options = { conditions: ['workerd'], loader: { '.wasm': 'copy' } };
    const first = await project.bundle('first', ['p256-only.js'], options);
    const folder = await dryRun('second', join(first, 'p256-only.js'));
    expect(namesIn(folder)).toEqual(['p256']);
    expect(await inWorkerd(folder, 'p256-only.js')).toEqual(PUBLIC_KEY);
  });
});

// Vercel's own runtime cannot be run locally. This has its two rules: no code is made from strings
// or bytes, and an import of `.wasm?module` gives a compiled module.
describe('an imitation of Vercel Edge', () => {
  async function outcomeWith(conditions) {
    const compiled = {};
    const plugin = {
      name: 'wasm-module',
      setup(bundler) {
        bundler.onLoad({ filter: /\.wasm$/ }, ({ path, suffix }) => {
          if (suffix !== '?module') return undefined;
          compiled[basename(path)] = new WebAssembly.Module(readFileSync(path));
          return { contents: `export default compiled['${basename(path)}'];` };
        });
      },
    };
    const options = { conditions, format: 'iife', plugins: [plugin] };
    const folder = await project.bundle(`edge-${conditions}`, ['import.js'], options);
    let outcome;
    const console = { log: (json) => (outcome = JSON.parse(json)) };
    const globals = { atob, btoa, compiled, console, crypto, TextDecoder, TextEncoder };
    const context = createContext(globals, { codeGeneration: { strings: false, wasm: false } });
    runInContext(readFileSync(join(folder, 'import.js'), 'utf8'), context);
    return outcome;
  }

  test('with its export condition', async () => {
    expect(await outcomeWith(['edge-light'])).toEqual(WORKS);
  });

  test('without it, the first call names the condition', async () => {
    expect(await outcomeWith([])).toEqual(explains('WASM_BLOCKED', '"edge-light"'));
  });
});

test('every entry point has both conditions, before the default', () => {
  const { exports } = JSON.parse(readFileSync(join(ROOT, 'package.json')));
  const ofLibrary = ([path]) => !/json$|register|plugin|loader/.test(path);
  for (const [path, targets] of Object.entries(exports).filter(ofLibrary)) {
    const file = path === '.' ? 'index.js' : path.slice(2);
    expect(Object.entries(targets)).toEqual([
      ['types', `./dist/${file.replace(/js$/, 'd.ts')}`],
      ['workerd', `./dist/workerd/${file}`],
      ['edge-light', `./dist/edge-light/${file}`],
      ['node', `./dist/node/${file}`],
      ['default', `./dist/${file}`],
    ]);
  }
});
