import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { formatLink, parseLink } from '../../demo/src/common/link.ts';
import { parseInteger } from '../../demo/src/common/numbers.ts';
import { blame, readRequest } from '../../demo/src/steps/model/request.ts';
import { makeTrace } from '../../demo/src/steps/model/trace.ts';

describe('numbers as people type them', () => {
  test.each([
    '901644',
    ' +901644\n',
    '901 644',
    '901\u00a0644',
    '901\u202f644',
    '901_644',
    '901,644',
    '901.644',
    "901'644",
    '901’644',
    '9,01,644',
    '901644n',
    '901644.0',
    '９０１，６４４',
    '٩٠١٬٦٤٤',
    '0xdc20c',
    '0XD C2_0C',
    '0x0d:c2:0c',
    '0b1101 1100 0010 0000 1100',
  ])('%j is 901644', (text) => expect(parseInteger(text)).toBe(901644n));

  test.each([
    ['', 'Type a number'],
    ['0x', 'digits after 0x'],
    ['1.5', 'whole number'],
    ['12,34', 'whole number'],
    ['0.125', 'whole number'],
    ['1,234.567', 'whole number'],
    ['1e6', '“e” is not a decimal digit'],
    ['dc20c', 'Start hexadecimal with 0x'],
    ['0b102', '“2” is not a binary digit'],
    ['0xfg', '“g” is not a hexadecimal digit'],
    ['2⁵', '“⁵”'],
    ['9'.repeat(50_000), 'too long'],
  ])('case %# is refused with its cause', (text, message) => {
    expect(() => parseInteger(text)).toThrow(message);
  });

  test('any number survives any of its spellings', () => {
    fc.assert(
      fc.property(fc.bigInt({ min: 0n, max: 2n ** 521n }), (k) => {
        const local = ['en', 'de', 'fr', 'de-CH', 'en-IN'].map((locale) =>
          k.toLocaleString(locale),
        );
        for (const text of [...local, `0x${k.toString(16)}`, `0b${k.toString(2)}`])
          expect(parseInteger(text)).toBe(k);
      }),
    );
  });
});

test('a link carries any text unchanged', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), (k) => {
      const place = { view: 'steps', fields: { k: `${k}?&#=+%`, step: '3' } };
      expect(parseLink(new URL(formatLink(place), 'http://127.0.0.1/').hash)).toEqual(place);
    }),
  );
});

function errorsOf(query) {
  const request = readRequest(parseLink(`#steps?${query}`).fields);
  try {
    if (request.options) makeTrace(request.options);
  } catch (error) {
    blame(request, error.message);
  }
  return Object.fromEntries(request.reader.errors);
}

test.each([
  ['k=-1', 'k', 'at least 0'],
  [`k=0x${'f'.repeat(513)}`, 'k', '2,052 bits'],
  ['bits=8', 'bits', 'k has 20 bits'],
  ['method=constructor', 'method', 'does not exist'],
  ['group=__proto__', 'group', 'does not exist'],
  ['R=91', 'R', 'prime'],
  ['c=89', 'c', 'below R'],
  ['c=1', 'c', 'from 2 to 4,096'],
  ['method=split-rns&m0=12', 'm0', 'coprime'],
  ['method=split-cover&h=3', 'h', 'must divide'],
  ['method=split-cover&group=modp&n=', 'n', 'known and odd'],
  ['method=split-cover&group=modp&n=1021', 'n', "base's order"],
  ['method=split-cover&group=p256&bits=20', 'bits', 'as large as the order'],
  ['method=comb&w=30&group=p256', 'w', '64 MiB'],
  ['method=multibase&bases=3,5', 'bases', 'include 2'],
  ['method=multidouble&group=modp', 'group', 'does not suit'],
  ['method=naf&group=modp&p=15&g=5', 'g', 'invertible'],
  ['group=modp&p=2040', 'p', 'odd'],
  ['group=weierstrass&p=91', 'p', 'divisible by 7'],
  ['group=weierstrass&y=29', 'x', 'lie on the curve'],
  ['group=weierstrass&y=60', 'x', 'Try (1, 69).'],
  ['group=weierstrass&a=0&b=0', 'a', 'singular'],
  ['group=weierstrass&p=17&a=2&b=2&x=5&y=1&n=20', 'n', 'It is 19'],
  ['group=modp&p=1000003&n=1019', 'n', 'leave it empty'],
  ['group=weierstrass&n=-19', 'n', 'at least 1'],
  ['group=modp&n=0', 'n', 'at least 1'],
  ['method=split-cover&n=-19', 'n', 'at least 2'],
  ['group=montgomery&A=2', 'A', 'singular'],
])('mistake %# gets a message beside its field alone', (query, field, message) => {
  expect(errorsOf(query)).toEqual({ [field]: expect.stringContaining(message) });
});

test('the demo reaches the package only through its public entry points', () => {
  const source = new URL('../../demo/src/', import.meta.url);
  const { exports } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url)));
  const imports = readdirSync(source, { recursive: true })
    .filter((file) => /\.tsx?$/.test(file))
    .map((file) => new URL(file, source))
    .flatMap((file) =>
      [...readFileSync(file, 'utf8').matchAll(/ from '([^']+)';$/gm)].map(([, name]) => ({
        name,
        file,
      })),
    );
  const fromPackage = imports.filter(({ name }) => name.startsWith('splitbase'));
  expect(fromPackage.length).toBeGreaterThan(0);
  for (const { name } of fromPackage)
    expect(Object.keys(exports)).toContain(name.replace('splitbase', '.'));
  for (const { name, file } of imports.filter((item) => /^\..*\.js$/.test(item.name))) {
    expect(new URL(name, file).href).toContain(source.href);
  }
});
