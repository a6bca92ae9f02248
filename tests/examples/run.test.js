// Each example asserts its own result, with the built package.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';

test.each(readdirSync('examples').filter((name) => name.endsWith('.mjs')))('%s', (name) => {
  const result = spawnSync(process.execPath, [`examples/${name}`], { encoding: 'utf8' });
  expect(result).toMatchObject({ status: 0, stderr: '', stdout: expect.stringMatching(/\w/) });
});
