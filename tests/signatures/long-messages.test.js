// Under Node, node:crypto hashes long messages. A page's build streams them through the module.
import { describe, expect, onTestFinished, test } from 'vitest';
import * as forPages from '../../dist/nist.js';
import { seeded } from '../support/random.js';
import { CURVES } from '../support/schemes.js';

const random = seeded('long messages');
// Each side of where the platform takes over, and of where streaming does.
const LENGTHS = [0, 511, 512, 2047, 2048, 2 ** 18, 2 ** 18 + 1];

describe.each(CURVES.filter(({ name }) => name in forPages))('$name', ({ name, ours, noble }) => {
  const { secretKey, publicKey } = random.keys(noble);
  const messages = LENGTHS.map(random.bytes);
  const options = { format: 'recovered' };
  const signatures = messages.map((message) => noble.sign(message, secretKey, options));
  const items = messages.map((message, i) => ({ signature: signatures[i], message, publicKey }));

  test.each([
    ['Node', ours],
    ['a page', forPages[name]],
  ])("gives noble's results in %s, alone and in a batch", (_, scheme) => {
    expect(messages.map((message) => scheme.sign(message, secretKey, options))).toEqual(signatures);
    expect(scheme.createSigner(secretKey).signBatch(messages, options)).toEqual(signatures);
    for (const { signature, message } of items) {
      expect(scheme.verify(signature, message, publicKey, options)).toBe(true);
      expect(scheme.verify(signature, messages[1].with(0, 0).subarray(1), publicKey, options)).toBe(
        false,
      );
      expect(scheme.recoverPublicKey(signature, message)).toEqual(publicKey);
    }
    const spoiled = { ...items[5], message: messages[6] };
    expect(scheme.verifyBatch([...items, spoiled], options)).toEqual([
      ...items.map(() => true),
      false,
    ]);
  });
});

test('Node 21 to 22.2, which have no getBuiltinModule, hash in the module', () => {
  const { getBuiltinModule } = process;
  onTestFinished(() => void Object.assign(process, { getBuiltinModule }));
  process.getBuiltinModule = undefined;
  const [{ ours, noble }] = CURVES;
  const { secretKey } = random.keys(noble);
  const message = random.bytes(4096);
  expect(ours.sign(message, secretKey)).toEqual(noble.sign(message, secretKey));
});

test("a scheme's hash refuses a second part, which it would leave out", () => {
  const [{ ours }] = CURVES;
  expect(() => ours.hash(random.bytes(1), random.bytes(1))).toThrow(/hash.create/);
});
