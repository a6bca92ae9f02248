// Groups modulo p, which share one module.
import type { ModpModule } from '../runtime/boundary.js';
import {
  bigintToBytes,
  bitLength,
  byteLength,
  bytesToBigint,
  copyBytes,
  isZero,
  type Bytes,
} from '../runtime/bytes.js';
import { checkAttached, isBytes, wrongType } from '../runtime/check.js';
import { lazyRunner, succeeded, type Frame, type Runner } from '../runtime/frame.js';
import { moduleNamed } from '../runtime/modules.js';
import type { ModpBackend, Prices } from './backend.js';

const runModule = /* @__PURE__ */ lazyRunner<ModpModule>(/* @__PURE__ */ moduleNamed('modp'));
let current: object | undefined;

/** The module holds one group at a time, so each group keeps a copy of its context to put back. */
function groupRunner(
  p: bigint,
  g: Uint8Array | undefined,
  q: bigint | undefined,
): Runner<ModpModule> {
  const identity = {};
  let context: Bytes | undefined;
  function select(frame: Frame<ModpModule>): void {
    const { wasm } = frame;
    current = undefined;
    if (context) {
      frame.write(wasm.context(), context);
    } else {
      const modulus = bigintToBytes(p);
      const reciprocal = bigintToBytes((1n << BigInt(2 * bitLength(p) + 64)) / p);
      const order = q && q > 1n && q % 2n ? bigintToBytes(q) : new Uint8Array(0);
      succeeded(
        wasm.context_init(
          frame.put(modulus),
          modulus.length,
          frame.put(reciprocal),
          reciprocal.length,
          frame.put(order),
          order.length,
        ),
      );
      if (g) wasm.context_set_generator(frame.put(g));
      context = frame.take(wasm.context(), wasm.context_bytes());
    }
    current = identity;
  }
  return (body) =>
    runModule((frame) => {
      if (current !== identity) select(frame);
      return body(frame);
    });
}

function pricesAt(bits: number): Prices {
  const nanoseconds = 100 + 0.42 * bits + bits ** 2 / 4900;
  return {
    addition: 1,
    chainSaving: 0,
    completion: 0,
    bucketAddition: 1,
    doubling: 0.85,
    normalising: 0.1,
    bucketScan: bits / 24 / nanoseconds,
    nanoseconds,
  };
}

export function invert(backend: ModpBackend, encoded: Uint8Array): Bytes | undefined {
  return backend.run((frame) => {
    const value = frame.put(encoded);
    return succeeded(frame.wasm.invert(value, value))
      ? frame.take(value, encoded.length)
      : undefined;
  });
}

/** Whether a public number is a square other than 0, if p is prime. */
export function isSquare(backend: ModpBackend, encoded: Uint8Array): boolean {
  return backend.run((frame) => succeeded(frame.wasm.check_square_vartime(frame.put(encoded))));
}

/** Terms k and k + 1 of V(0) = 2, V(1) = first, V(i + 1) = first V(i) - V(i - 1). All are below p. */
export function lucasTerms(backend: ModpBackend, first: number, k: bigint): [bigint, bigint] {
  const size = backend.elementBytes;
  return backend.run((frame) => {
    const out = frame.reserve(2 * size);
    frame.wasm.lucas_vartime(out, first, frame.put(bigintToBytes(k, size)));
    return [bytesToBigint(frame.take(out, size)), bytesToBigint(frame.take(out + size, size))];
  });
}

export function reduced(value: bigint, p: bigint): bigint {
  return value >= 0n && value < p ? value : ((value % p) + p) % p;
}

export function modpBackend(p: bigint, g: bigint | undefined, q: bigint | undefined): ModpBackend {
  const size = byteLength(p);
  const generator = g === undefined ? undefined : bigintToBytes(g, size);
  const backend: ModpBackend = {
    name: 'modp',
    modulus: p,
    order: q,
    generator,
    elementBytes: size,
    isPrimeOrder: false,
    negatesFreely: false,
    isMultiplicative: true,
    defaultMaxBytes: 4 * 1024 * 1024,
    prices: pricesAt(bitLength(p)),
    run: groupRunner(p, generator, q),
    encode(value, name) {
      if (typeof value === 'bigint') return bigintToBytes(reduced(value, p), size);
      if (!isBytes(value)) throw wrongType(name, 'a bigint or a Uint8Array', value);
      if (checkAttached(value, name).length > size)
        throw new RangeError(`${name} must be at most ${size} bytes, got ${value.length}`);
      const encoded = new Uint8Array(size);
      encoded.set(value, size - value.length);
      return encoded;
    },
    decode: (encoded) => bytesToBigint(encoded),
    serialize: copyBytes,
    isIdentity: (encoded) =>
      Boolean(Number(isZero(encoded, 0, size - 1)) & Number(encoded[size - 1] === 1)),
    isInvertible: (encoded) => invert(backend, encoded) !== undefined,
  };
  return backend;
}
