import { expect, test } from 'vitest';
import {
  keyFromBase64,
  keyFromHex,
  keyToBase64,
  keyToBase64Url,
  keyToHex,
} from '../../ts/keys/digits.js';
import { seeded } from '../support/random.js';

test('every length encodes as Buffer does, and decodes again', () => {
  const random = seeded('encoding');
  for (let length = 0; length < 200; length++) {
    const bytes = random.bytes(length);
    const [base64, url, hex] = ['base64', 'base64url', 'hex'].map((name) =>
      Buffer.from(bytes).toString(name),
    );
    expect([keyToBase64(bytes), keyToBase64Url(bytes), keyToHex(bytes)]).toEqual([
      base64,
      url,
      hex,
    ]);
    expect([keyFromBase64(base64), keyFromBase64(url), keyFromHex(hex)]).toEqual([
      bytes,
      bytes,
      bytes,
    ]);
  }
});

test.each([
  ['base64', keyFromBase64, /[\w+/-]/, 'AAA'],
  ['hex', keyFromHex, /[\da-fA-F]/, 'a'],
])('%s gives a value to its digits, and to no other character', (name, decode, digit, rest) => {
  const wrong = [];
  for (let code = 0; code < 0x10000; code++) {
    const text = String.fromCharCode(code) + rest;
    const bytes = decode(text);
    const isRight = digit.test(text[0])
      ? Buffer.from(text, name).equals(bytes)
      : bytes === undefined || (/\s/.test(text[0]) && Buffer.from(rest, name).equals(bytes));
    if (!isRight) wrong.push(code);
  }
  expect(wrong).toEqual([]);
});

test('a lone digit, or a digit after the padding, is refused', () => {
  expect(['A', 'AAAAA', 'AA==AA'].map(keyFromBase64)).toEqual([undefined, undefined, undefined]);
  expect(['0', '0x123', '12='].map(keyFromHex)).toEqual([undefined, undefined, undefined]);
});
