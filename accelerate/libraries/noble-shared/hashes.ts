// An app can give these libraries any hash function. splitbase has its own, so it answers only
// once the app's has given a published test value. Each function is tried once.
import { isBytes } from '../../runtime/patch.js';

interface TestValue {
  key?: string;
  /** In three parts, for the functions that take a message so. */
  message: readonly string[];
  length: number;
  /** The first 16 bytes. */
  start: string;
}

const JEFE = { key: 'Jefe', message: ['what do ya ', 'want for ', 'nothing?'] };

const ABC = { message: ['a', 'b', 'c'] };

/** By the length of the digest, from FIPS 180's examples. */
export const SHA_2: Readonly<Record<number, TestValue>> = {
  32: { ...ABC, length: 32, start: 'ba7816bf8f01cfea414140de5dae2223' },
  48: { ...ABC, length: 48, start: 'cb00753f45a35e8bb5a03d699ac65007' },
  64: { ...ABC, length: 64, start: 'ddaf35a193617abacc417349ae204131' },
};

/** By the length of the digest, from RFC 4231's second case. */
export const HMAC_SHA_2: Readonly<Record<number, TestValue>> = {
  32: { ...JEFE, length: 32, start: '5bdcc146bf60754e6a042426089575c7' },
  48: { ...JEFE, length: 48, start: 'af45d2e376484031617f78d2b58a6b1b' },
  64: { ...JEFE, length: 64, start: '164b7a7bfcf819e2e395fbe73b56e0a3' },
};

/** How the library calls the function. */
export interface Convention {
  takesParts?: boolean;
  isAsync?: boolean;
}

const ascii = (text: string): Uint8Array => Uint8Array.from(text, (letter) => letter.charCodeAt(0));

function matches(digest: unknown, { length, start }: TestValue): boolean {
  const expected = start.match(/../g)!.map((pair) => parseInt(pair, 16));
  return isBytes(digest, length) && expected.every((byte, i) => digest[i] === byte);
}

/** A test of functions against one value. An asynchronous one fails until its digest has come. */
export function hashTest(
  value: TestValue,
  convention: Convention = {},
): (hash: unknown) => boolean {
  const verdicts = new WeakMap<object, boolean>();
  const message = convention.takesParts ? value.message : [value.message.join('')];
  const inputs = value.key ? [value.key, ...message] : message;

  function test(hash: (...parts: Uint8Array[]) => unknown): void {
    verdicts.set(hash, false);
    const judge = (digest: unknown): unknown => verdicts.set(hash, matches(digest, value));
    // A function that fails here is called by the library next, which reports it.
    try {
      const digest = hash(...inputs.map(ascii));
      if (digest instanceof Promise) digest.then(convention.isAsync ? judge : null, () => {});
      else if (!convention.isAsync) judge(digest);
    } catch {}
  }

  return (hash) => {
    if (typeof hash !== 'function') return false;
    if (!verdicts.has(hash)) test(hash as () => unknown);
    return verdicts.get(hash)!;
  };
}

/** For a library that lets the app set one synchronous function and one that is not. */
export function appHashTest(
  value: TestValue,
  takesParts: boolean,
): (hash: unknown, isAsync: boolean) => boolean {
  const [sync, async] = [false, true].map((isAsync) => hashTest(value, { takesParts, isAsync }));
  return (hash, isAsync) => (isAsync ? async! : sync!)(hash);
}
