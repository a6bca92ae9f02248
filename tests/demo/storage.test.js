import { loadTable } from 'splitbase/tables.js';
import { p256 } from 'splitbase/nist.js';
import { expect, test } from 'vitest';
import { explainStorage } from '../../demo/src/race/storage.ts';

const failing = (name) => () => Promise.reject(new DOMException('', name));

test.each([
  ['is full', { set: failing('QuotaExceededError') }],
  ['does not let the page store', { get: failing('SecurityError') }],
  ['blocked or not working', { get: failing('UnknownError') }],
  ['damaged', { get: async () => new Uint8Array(200) }],
])('Race says of a failing store: %s', async (words, faults) => {
  const store = {
    get: async () => undefined,
    set: async () => {},
    delete: async () => {},
    ...faults,
  };
  const explanations = [];
  const onWarning = (warning) => explanations.push(explainStorage(warning));
  (await loadTable(p256, { maxBytes: 8192, store, onWarning })).dispose();
  expect(explanations).toEqual([expect.stringContaining(words)]);
});

test('a full store gets only advice that can be followed', () => {
  const advice = (remedies) => explainStorage(new DOMException('', 'QuotaExceededError'), remedies);
  expect(advice({})).not.toMatch(/delete|smaller/);
  expect(advice({ canDelete: true, canShrink: true })).toMatch(/delete.*smaller/);
});
