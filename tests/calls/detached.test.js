// Bytes whose buffer has been transferred away read as empty. No call may take them for that.
import { expect, test } from 'vitest';
import { detached } from '../support/outcome.js';
import { filled, kindOf, placesIn } from './arguments.js';
import { publicCalls } from './calls.js';

const isPredicate = (name) => /\.is[A-Z]\w+$/.test(name);

async function outcomeOf(call, values) {
  try {
    return (await call(values)) === false ? 'false' : 'accepted';
  } catch ({ name, message }) {
    return name === 'TypeError' && /must not be detached/.test(message) ? 'refused' : message;
  }
}

test('each place of each call that takes bytes', async () => {
  const wrong = [];
  let count = 0;
  for (const { name, samples = [], call } of await publicCalls()) {
    for (const sample of samples) {
      for (const { path, value } of placesIn(sample)) {
        if (kindOf(value) !== 'bytes') continue;
        const outcome = await outcomeOf(call, filled(sample, path, detached(value)));
        // A call that reads no such argument takes a number there too.
        const isIgnored = (await outcomeOf(call, filled(sample, path, 0))) === outcome;
        if (outcome === 'refused' || (outcome === 'false' && isPredicate(name))) count++;
        else if (!isIgnored) wrong.push(`${name} at ${path.join('.')}: ${outcome}`);
      }
    }
  }
  expect(wrong).toEqual([]);
  expect(count).toBeGreaterThan(500);
});
