// Every public call shows a summary and an example in an editor. Each example runs, and a line that
// ends in `; // value` gives that value.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { transformSync } from 'esbuild';
import { afterAll, expect, test } from 'vitest';
import { publicDeclarations } from './declarations.js';
import { preludeOf } from './prelude.js';

const AsyncFunction = (async () => {}).constructor;
const declarations = publicDeclarations();
const folder = mkdtempSync(join(tmpdir(), 'splitbase-'));
afterAll(() => rmSync(folder, { recursive: true }));

function run(example, prelude) {
  const checked = example
    .replaceAll(/^(.*); \/\/ (.*)$/gm, 'expect($1).toStrictEqual($2);')
    .replaceAll('import(', 'importFile(');
  const { code } = transformSync(checked, { loader: 'ts' });
  const importFile = (name) => import(name);
  return new AsyncFunction('names', `with (names) { ${code} }`)(
    Object.assign(prelude, { expect, importFile }),
  );
}

test('the search reaches members at every depth', () => {
  expect(declarations.map(({ name }) => name)).toEqual(
    expect.arrayContaining([
      'nist.p256.utils.isValidSecretKey',
      'nist.p256.hash.create().update',
      'tables.createTable().powBatch',
      'jwt.createJwtVerifier().update',
      'lab.run',
    ]),
  );
});

test('an example that says something false fails', async () => {
  await expect(run('1n + 1n; // 3n', {})).rejects.toThrow('expected 2n');
});

test.each(declarations)('$name', async ({ file, summary, examples }) => {
  expect(summary, `a summary in ${file}`).not.toBe('');
  expect(examples, `an @example in ${file}`).not.toEqual([]);
  for (const example of examples)
    await run(example, preludeOf(example, { isForTokens: file.includes('jwt'), folder }));
});
