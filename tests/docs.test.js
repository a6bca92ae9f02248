// The programs in these pages run as printed, and print what their comments say.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';

const PROGRAMS = [
  'README.md',
  'docs/adapters.md',
  'docs/api.md',
  'docs/hashing.md',
  'docs/keys.md',
  'docs/lab.md',
  'docs/protocols.md',
  'docs/tables.md',
].flatMap((page) =>
  [...readFileSync(page, 'utf8').matchAll(/```js\n(.*?)```/gs)].map(([, code], i) => ({
    label: `${page}, program ${i + 1}`,
    code,
  })),
);

test.each(PROGRAMS)('$label', ({ code }) => {
  // Inside the package, so that it can be imported by name.
  mkdirSync('build', { recursive: true });
  const cwd = mkdtempSync('build/docs-');
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const promised = [...code.matchAll(/^console\.log\(.*\); \/\/ (.*)$/gm)].map(([, text]) => text);
  const env = { ...process.env, FORCE_COLOR: '0' };
  const printed = execFileSync(process.execPath, ['--input-type=module', '-e', code], { cwd, env });
  expect(String(printed).trim().split('\n')).toEqual(promised);
});

const anchorsOf = (page) =>
  [...readFileSync(page, 'utf8').matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replaceAll(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

const PAGES = readdirSync('docs').filter((name) => name.endsWith('.md'));

test.each(['README.md', 'CONTRIBUTING.md', 'SECURITY.md', ...PAGES.map((name) => `docs/${name}`)])(
  'the links in %s',
  (page) => {
    const links = [...readFileSync(page, 'utf8').matchAll(/\]\(([\w./-]*)(?:#([\w-]+))?\)/g)];
    const broken = links.filter(([, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
    });
    expect(broken.map(([link]) => link)).toEqual([]);
  },
);
