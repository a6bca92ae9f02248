// npx splitbase doctor, on projects that are laid out by hand as each package manager would.
import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { APP, INSTALLED, installSplitbase } from './app.js';

beforeAll(installSplitbase);

function createProject(manifest = {}) {
  const root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'splitbase doctor ')));
  onTestFinished(() => fs.rmSync(root, { recursive: true }));
  function write(path, text) {
    fs.mkdirSync(dirname(join(root, path)), { recursive: true });
    fs.writeFileSync(join(root, path), typeof text === 'string' ? text : JSON.stringify(text));
  }
  write('package.json', { name: 'app', ...manifest });

  const { bin } = JSON.parse(fs.readFileSync(join(INSTALLED, 'package.json')));
  const command = (...words) =>
    spawnSync(process.execPath, [join(INSTALLED, bin.splitbase), ...words], {
      cwd: root,
      encoding: 'utf8',
    });
  return {
    root,
    write,
    command,
    addTweetnacl(path, changes) {
      fs.cpSync(join(APP, 'node_modules/tweetnacl'), join(root, path), { recursive: true });
      write(`${path}/package.json`, { name: 'tweetnacl', version: '1.0.3', ...changes });
    },
    link(path, target) {
      fs.mkdirSync(dirname(join(root, path)), { recursive: true });
      fs.symlinkSync(join(root, target), join(root, path), 'junction');
    },
    rows: (...words) =>
      JSON.parse(command('doctor', ...words, '--json').stdout).map((row) => [
        relative(root, row.path),
        row.usedBy,
        row.reason ?? row.accelerated,
      ]),
  };
}

const needing = (name) => ({ name, dependencies: { tweetnacl: '*' } });

test('each copy has its users, and the reason if it is not accelerated', () => {
  const project = createProject({ devDependencies: { tweetnacl: '*', salt: 'npm:tweetnacl' } });
  for (const name of ['@a/hoisted', 'fork', 'newer', 'patched']) {
    project.write(`node_modules/${name}/package.json`, needing(name));
  }
  project.addTweetnacl('node_modules/tweetnacl');
  project.addTweetnacl('node_modules/salt');
  project.addTweetnacl('node_modules/fork/node_modules/tweetnacl', { name: 'tweetnacl-fork' });
  project.addTweetnacl('node_modules/newer/node_modules/tweetnacl', { version: '1.0.10' });
  project.addTweetnacl('node_modules/patched/node_modules/tweetnacl');
  project.write('node_modules/patched/node_modules/tweetnacl/nacl-fast.js', '');
  const because = (text) => expect.stringContaining(text);
  expect(project.rows()).toEqual([
    ['node_modules/patched/node_modules/tweetnacl', ['patched'], because('files differ')],
    ['node_modules/salt', ['app'], because('another name')],
    ['node_modules/tweetnacl', ['@a/hoisted', 'app'], true],
    ['node_modules/newer/node_modules/tweetnacl', ['newer'], because('not been tested')],
    ['node_modules/fork/node_modules/tweetnacl', ['fork'], because('fork')],
  ]);
  const { stdout, status } = project.command('doctor');
  expect(status).toBe(0);
  expect(stdout).toContain(
    'tweetnacl 1.0.3: accelerated\n  in node_modules/tweetnacl\n  used by @a/hoisted, app\n',
  );
  expect(stdout).toContain('Accelerated: 1 of 5');
});

test("pnpm's links, from a workspace's root and from one of its packages", () => {
  const project = createProject();
  const [wallet, nacl] = ['wallet', 'tweetnacl'].map(
    (name) => `node_modules/.pnpm/${name}@1/node_modules/${name}`,
  );
  project.addTweetnacl(nacl);
  project.write(`${wallet}/package.json`, needing('wallet'));
  project.link(`${wallet}/../tweetnacl`, nacl);
  project.write('packages/web/package.json', { dependencies: { wallet: '*' } });
  project.link('packages/web/node_modules/wallet', wallet);
  expect(project.rows()).toEqual([[nacl, ['wallet'], true]]);
  expect(project.rows('packages/web')).toEqual([[nacl, ['wallet'], true]]);
});

test('a loop of links, a dead link and odd manifests hide nothing', () => {
  const project = createProject();
  project.addTweetnacl('node_modules/tweetnacl');
  project.link('node_modules/app', '.');
  project.link('node_modules/gone', 'nowhere');
  project.write('node_modules/broken/package.json', '{');
  project.write('node_modules/marked/package.json', `\ufeff${JSON.stringify(needing('a\x1b[2J'))}`);
  expect(project.rows()).toEqual([['node_modules/tweetnacl', ['a\x1b[2J'], true]]);
  expect(project.command('doctor').stdout).toContain('used by a?[2J');
});

test('it says what is wrong with a command or a project', () => {
  const { command, write } = createProject();
  const fails = (text) => ({ status: 2, stderr: expect.stringContaining(text) });
  expect(command('doctor').stdout).toContain('No library');
  expect(command('--help')).toMatchObject({ status: 0, stdout: expect.stringContaining('Usage') });
  expect(command()).toMatchObject(fails('Usage'));
  expect(command('doctor', '--jsno')).toMatchObject(fails('--jsno'));
  expect(command('doctor', 'elsewhere')).toMatchObject(fails('no package.json'));
  write('.pnp.cjs', '');
  expect(command('doctor')).toMatchObject(fails("Plug'n'Play"));
});
