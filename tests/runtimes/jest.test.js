// Jest has a module loader and a realm of its own. These are the settings of docs/runtimes.md.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { tool } from '../support/tools.js';
import { WORKS } from './expected.js';
import { printed, useProject } from './project.js';

const project = useProject();
const BABEL_PLUGIN = '@babel/plugin-transform-modules-commonjs';

beforeAll(() => {
  project.add('jest');
  writeFileSync(join(project.folder, 'expected.json'), JSON.stringify(WORKS));
  for (const name of [BABEL_PLUGIN, 'babel-jest', 'jest-environment-jsdom']) {
    project.link(name, `tests/runtimes/node_modules/${name}`);
  }
});

const AS_MODULES = {
  type: 'module',
  flags: ['--experimental-vm-modules'],
  jest: { transform: {} },
};
const AS_COMMONJS = {
  type: 'commonjs',
  flags: [],
  jest: {
    transform: { '\\.js$': ['babel-jest', { plugins: [BABEL_PLUGIN] }] },
    transformIgnorePatterns: ['/node_modules/(?!.*splitbase)'],
  },
};
const JSDOM = { testEnvironment: 'jsdom' };

test.each([
  ['ES modules', AS_MODULES, {}, 'spec'],
  ['ES modules, jsdom', AS_MODULES, JSDOM, 'no-text'],
  ['CommonJS', AS_COMMONJS, {}, 'spec'],
  ['CommonJS, jsdom with text', AS_COMMONJS, { ...JSDOM, setupFiles: ['./text.cjs'] }, 'spec'],
])('%s', async (_, { type, flags, jest }, settings, files) => {
  const manifest = { type, jest: { ...jest, ...settings, cacheDirectory: '../jest-cache' } };
  writeFileSync(join(project.folder, 'package.json'), JSON.stringify(manifest));
  const command = [...flags, tool('jest'), '--json', '--runInBand', '--no-watchman', files];
  expect(await printed(project.folder, process.execPath, ...command)).toMatchObject({
    success: true,
    numPassedTestSuites: files === 'spec' ? 3 : 1,
  });
});
