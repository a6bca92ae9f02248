// The manual is true where a machine can tell: its programs run and print what their comments say,
// and the pages, files and npm scripts that it names exist.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { transformSync } from 'esbuild';
import { beforeAll, describe, expect, test } from 'vitest';
import { anchorsOf, linksOf, PAGES, spansOf } from './support/pages.js';

const BLOCKS = PAGES.flatMap(({ blocks }) => blocks);
const blocksIn = (...languages) => BLOCKS.filter(({ language }) => languages.includes(language));

// Imports each file in turn, and reports what it logged or threw.
const RUNNER = `
  import { format } from 'node:util';
  const outcomes = {};
  for (const file of process.argv.slice(1)) {
    const lines = (outcomes[file] = []);
    console.log = (...values) => lines.push(format(...values));
    await import(file).catch((error) => lines.push(error.stack));
  }
  process.stdout.write(JSON.stringify(outcomes));`;

/** The lines that each program prints, from one process on the built package. */
function runTogether(programs) {
  // Inside the package, so that it can be imported by name.
  mkdirSync('build', { recursive: true });
  const cwd = mkdtempSync('build/docs-');
  try {
    const files = programs.map(({ language, code }, i) => {
      const file = `./${i}.${code.includes('require(') ? 'cjs' : 'mjs'}`;
      const source = language === 'ts' ? transformSync(code, { loader: 'ts' }).code : code;
      writeFileSync(join(cwd, file), source);
      return file;
    });
    const command = ['--input-type=module', '-e', RUNNER, ...files];
    return Object.values(JSON.parse(execFileSync(process.execPath, command, { cwd })));
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

// These change how everything after them runs, so each has a process of its own.
const changesProcess = ({ code }) => /register\.js|setKeyCache|globalThis/.test(code);

describe('programs', () => {
  const programs = blocksIn('js', 'ts');
  const printed = new Map();

  beforeAll(() => {
    const alone = programs.filter(changesProcess).map((program) => [program]);
    for (const group of [programs.filter((program) => !changesProcess(program)), ...alone])
      runTogether(group).forEach((lines, i) => printed.set(group[i].place, lines));
  });

  test.each(programs)('$place', ({ place, code }) => {
    const promised = [...code.matchAll(/^console\.log\(.*\); \/\/ (.*)$/gm)];
    expect(printed.get(place)).toEqual(promised.map(([, line]) => line));
  });

  test('one that throws does not pass for silent', () => {
    const [lines] = runTogether([{ language: 'ts', code: 'throw new Error("no" as string);' }]);
    expect(lines).toEqual([expect.stringContaining('Error: no')]);
  });
});

// Node can load these blocks, but only a browser, a bundler or Jest shows that they do their job.
// Each row has words of the block, a file that tries it for real, and words of that file.
test.each([
  ['plugins: [vite()]', 'tests/hosts/bundlers.test.js', '.vite()'],
  ['turbopack', 'tests/hosts/app/next/next.config.js', "loaders: ['splitbase/loader.js']"],
  ['report()', 'tests/hosts/app/by-import.js', 'report()'],
  ["load('ed25519')", 'tests/runtimes/load/loading.js', 'load(name, options)'],
  ['baseUrl', 'tests/runtimes/load.test.js', 'baseUrl'],
  ['transformIgnorePatterns', 'tests/runtimes/jest.test.js', '/node_modules/(?!.*splitbase)'],
  ['TextDecoder, TextEncoder', 'tests/runtimes/jest/text.cjs', 'Object.assign(globalThis'],
  ['--conditions=workerd', 'tests/runtimes/edge.test.js', 'workerd'],
])('the block with %s is tried in %s', (words, file, wordsOfFile) => {
  expect(BLOCKS.filter(({ code }) => code.includes(words))).toHaveLength(1);
  expect(readFileSync(file, 'utf8')).toContain(wordsOfFile);
});

test('every block names its language, so that none escapes these tests', () => {
  const known = ['js', 'ts', 'sh', 'json', 'diff', 'text'];
  expect(BLOCKS.filter(({ language }) => !known.includes(language))).toEqual([]);
  for (const { code } of blocksIn('json')) expect(() => JSON.parse(code)).not.toThrow();
});

const { scripts, exports, version } = JSON.parse(readFileSync('package.json', 'utf8'));
const FOLDERS = 'accelerate|bench|demo|docs|examples|scripts|tests|ts|wasm|\\.ci';
const PATH = new RegExp(`(?<![\\w./-])(?:${FOLDERS})/[\\w./*-]*`, 'g');
// A name in capitals is for the reader to fill in, and the rest are patterns or built.
const isLiteral = (path) => !/[A-Z]{4}|\*|^demo\/dist/.test(path);
// Vitest takes the start of a file's name.
const exists = (path) => existsSync(path) || existsSync(`${path}.test.js`);

/** What a command or a span of code names, and the project lacks. */
function missingFrom(code) {
  const all = (pattern) => [...code.matchAll(pattern)].map((match) => match[1] ?? match[0]);
  const suites = all(/npm run bench -- ([a-z][a-z -]*)/g).flatMap((list) => list.split(' '));
  return [
    ...all(/npm (?:run |(?=start|test))([\w:-]+)/g).filter((name) => !(name in scripts)),
    ...suites.filter((name) => /^(?!all$)\w/.test(name) && !existsSync(`bench/${name}.mjs`)),
    ...all(PATH).filter((path) => isLiteral(path) && !exists(path)),
    ...all(/(?<![\w/])splitbase\/([\w/]+\.js)/g).filter((name) => !(`./${name}` in exports)),
    ...all(/splitbase-([\d.]+)\.tgz/g).filter((named) => named !== version),
  ];
}

test('a script, a suite, a file, an entry point and a version are each missed', () => {
  const code = 'npm run a; npm run bench -- b --save; tests/c; splitbase/d.js; splitbase-0.0.tgz';
  expect(missingFrom(code)).toEqual(['a', 'b', 'tests/c', 'd.js', '0.0']);
});

// The changelog names what has been removed.
test.each(PAGES.filter(({ path }) => path !== 'CHANGELOG.md'))(
  'what $path names exists',
  (page) => {
    const commands = page.blocks.filter(({ language }) => ['sh', 'diff'].includes(language));
    const pieces = [...commands.map(({ code }) => code), ...spansOf(page)];
    expect(pieces.flatMap(missingFrom)).toEqual([]);
  },
);

test.each(PAGES)('the links in $path resolve', (page) => {
  const broken = linksOf(page).filter((link) => {
    const [file, anchor] = link.split('#');
    const path = file ? join(dirname(page.path), file) : page.path;
    if (!anchor) return !existsSync(path);
    const target = PAGES.find((other) => other.path === path);
    return !target || !anchorsOf(target).includes(anchor);
  });
  expect(broken).toEqual([]);
});

test('the README links to every page of the manual', () => {
  const links = linksOf(PAGES.find(({ path }) => path === 'README.md'));
  const manual = PAGES.map(({ path }) => path).filter((path) => !/README|docs\/data/.test(path));
  expect(manual.filter((path) => !links.includes(path))).toEqual([]);
});

test('every code of an error is explained', () => {
  const source = readFileSync('ts/runtime/errors.ts', 'utf8');
  const codes = [...source.matchAll(/^ {2}\| '(\w+)'/gm)].map(([, code]) => code);
  const spans = PAGES.filter(({ path }) => path.startsWith('docs/')).flatMap(spansOf);
  expect(codes).toContain('MEMORY_FAULT');
  expect(codes.filter((code) => !spans.includes(code))).toEqual([]);
});
