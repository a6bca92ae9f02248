import { readFileSync } from 'node:fs';
import { transformSync } from 'esbuild';
import { expect, test } from 'vitest';
import { seeded } from '../support/random.js';

// By its text, since an import of this file would give Node's variant of it.
const { code } = transformSync(readFileSync('ts/adapters/shared/base64url.ts'), { loader: 'ts' });
const { fromBase64Url, toBase64Url } = await import(
  `data:text/javascript,${encodeURIComponent(code)}`
);

test('a page encodes as Buffer does, on both sides of the end of a piece', () => {
  for (const length of [0, 1, 2, 3, 4607, 4608, 4609, 6143, 6144, 6145, 6146, 20_000]) {
    const bytes = seeded('public').bytes(length);
    for (const content of [bytes, '?'.repeat(length), `${'~'.repeat(length)}é🌱\ud800`]) {
      const digits = Buffer.from(content).toString('base64url');
      expect(toBase64Url(content)).toBe(digits);
      expect(Buffer.from(content).equals(fromBase64Url(digits))).toBe(true);
    }
  }
});
