// Puts over-long values in each place of each public call. It prints a line of JSON before each
// case, so that an abort or a hang has a name, and another for each fault.
import { writeSync } from 'node:fs';
import { filled, isPlain, kindOf, placesIn } from './arguments.js';
import { publicCalls } from './calls.js';

// One pass over any of these takes far longer than a call may, and one copy far more memory.
const HUGE = {
  bytes: Buffer.alloc(2 ** 31 + 32).fill(0xff, 0, 2 ** 16), // untouched pages take no memory
  bigint: 1n << (2n ** 29n),
  'negative bigint': -1n << (2n ** 29n),
  string: Buffer.alloc(2 ** 28, 'a').toString('latin1'),
  array: Object.assign([], { length: 2 ** 32 - 1 }),
};
// For a place with no limit. These show work that grows faster than its input.
const LONG = {
  bytes: new Uint8Array(2 ** 18 + 1).fill(0xff),
  bigint: (1n << (2n ** 20n)) - 1n,
  'negative bigint': 1n - (1n << (2n ** 20n)),
  string: 'a'.repeat(2 ** 18),
};
const LONG_NAME = 'a'.repeat(2 ** 21);

const MAX_MICROSECONDS = 100_000;
const MAX_GROWTH = 48 * 2 ** 20;
const ENGINE_ERRORS =
  /Invalid (string|(typed )?array) length|Maximum BigInt|allocation failed|call stack|not a function|Cannot (read|convert|create|mix)/;

/** `[label, make]`. A value that starts validly gets past more checks than one that does not. */
function* replacements({ value, unlimited }) {
  for (const [kind, huge] of Object.entries(HUGE))
    yield [kind, () => (unlimited && kind.endsWith(unlimited) ? LONG[kind] : huge)];
  if (kindOf(value) === 'bytes' && unlimited !== 'bytes') {
    yield ['bytes with a valid start', () => (HUGE.bytes.set(value), HUGE.bytes)];
    HUGE.bytes.fill(0xff, 0, 2 ** 16);
  }
  if (Array.isArray(value))
    yield ['array with a valid start', () => Object.assign([...value], { length: 2 ** 32 - 1 })];
  if (isPlain(value)) yield ['long name', () => ({ ...value, [LONG_NAME]: 1 })];
}

async function measure(call, values) {
  const [start, resident] = [process.cpuUsage(), process.memoryUsage.rss()];
  let error;
  try {
    (await call(values))?.dispose?.();
  } catch (thrown) {
    error = thrown;
  }
  const { user, system } = process.cpuUsage(start);
  return { error, time: user + system, growth: process.memoryUsage.rss() - resident };
}

function unclear({ name, message, code }) {
  const isOurs = ['TypeError', 'RangeError', 'SplitbaseError'].includes(name);
  if (isOurs && code !== 'OUT_OF_MEMORY' && message.length <= 400 && !ENGINE_ERRORS.test(message))
    return undefined;
  return `${name}: ${message.slice(0, 200)}`;
}

/** Some places take any object, and then the call may cost as much as with nothing there. */
async function faultOf(call, values, usualValues) {
  let { error, time, growth } = await measure(call, values);
  if (growth > MAX_GROWTH) return `took ${growth} bytes`;
  // The compiler and the collector also spend this process's time, but not on every try.
  for (let tries = 0; tries < 2 && time > MAX_MICROSECONDS; tries++)
    time = (await measure(call, values)).time - (await measure(call, usualValues)).time;
  if (time > MAX_MICROSECONDS) return `took ${time} µs`;
  return error && unclear(error);
}

const print = (line) => writeSync(3, `${JSON.stringify(line)}\n`);
const only = new RegExp(process.argv[2] ?? '');

for (const { name, samples, call } of await publicCalls()) {
  if (!only.test(name)) continue;
  if (!samples) print({ label: name, fault: 'it has no row in tests/calls/samples.js' });
  for (const sample of samples ?? []) {
    const usual = await measure(call, filled(sample));
    if (usual.error) print({ label: name, fault: `its sample is refused: ${usual.error}` });
    for (const place of placesIn(sample)) {
      for (const [kind, make] of replacements(place)) {
        const label = `${name}, with ${kind} at ${place.path.join('.')}`;
        print({ label });
        const values = filled(sample, place.path, make());
        const fault = await faultOf(call, values, filled(sample, place.path, undefined));
        if (fault) print({ label, fault });
      }
    }
  }
}
