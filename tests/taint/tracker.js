// Marks secrets in instrumented modules from outside, and collects what the modules find.
//
// JavaScript reaches a module's memory through the methods of Uint8Array, so those are watched. What
// it writes is secret if it holds part of a known secret, and else public. The known secrets are the
// one given, all randomness, and every secret byte that JavaScript reads from a module.
import { watchModules } from '../support/modules.js';
import { OBSERVED } from '../support/observed.js';
import { SecretSet } from '../support/secret-set.js';
import { parse } from '../support/wasm.js';
import { Layout } from './memory.js';
import { VARIABLE_TIME_FLOATS } from './rules.js';
import { withShadows } from './shadow.js';

const layout = new Layout(2 ** 28);
const { set, fill, slice, subarray, copyWithin } = Uint8Array.prototype;

/** An instrumented instance. `exports` stands in for its own. */
class Tracked {
  /** The exports that have read a secret during the current check. */
  readers = new Set();
  #findings = new Set();
  #sites;

  constructor(exports, bytes) {
    this.module = parse(bytes);
    this.buffer = exports.memory.buffer;
    this.#sites = Buffer.from(this.buffer, layout.findings, bytes.length);
    this.exports = { ...exports };
    for (const [name, { results }] of this.module.exports) {
      this.exports[name] = (...args) => {
        exports.secret_read.value = 0;
        const result = exports[name](...args);
        if (exports.secret_read.value) this.readers.add(name);
        if (results.length && exports.secret_result.value) this.#findings.add(`result of ${name}`);
        this.#collect(name);
        return result;
      };
    }
  }

  #collect(entry) {
    for (let at; (at = this.#sites.indexOf(1)) >= 0; this.#sites[at] = 0) {
      const { name, instructions } = this.module.functions.findLast(
        (f) => f.instructions[0].at <= at,
      );
      const { op } = instructions.find((instruction) => instruction.at === at);
      const kind = OBSERVED.get(op)?.kind ?? VARIABLE_TIME_FLOATS.get(op) ?? 'argument';
      this.#findings.add(`${kind} in ${name} at 0x${at.toString(16)}, under ${entry}`);
    }
  }

  takeFindings() {
    const findings = [...this.#findings];
    this.#findings.clear();
    return findings;
  }
}

/** Replaces the methods by which bytes enter and leave a module. Returns a function to undo that. */
function watchArrays(instances, secrets, learned) {
  const shadowOf = (view) =>
    instances.some(({ buffer }) => buffer === view.buffer)
      ? new Uint8Array(
          view.buffer,
          layout.shadow + view.byteOffset,
          Math.min(view.length, layout.shadow),
        )
      : undefined;

  function learn(view) {
    const shadow = shadowOf(view);
    if (shadow?.includes(255)) learned?.add(shadow.map((isSecret, i) => isSecret & view[i]));
  }

  const methods = {
    set(source, offset = 0) {
      set.call(this, source, offset);
      const [to, from] = [shadowOf(this), shadowOf(source)];
      if (!to) return learn(source);
      set.call(to, from ?? new Uint8Array(source.length), offset);
      for (const [start, end] of secrets.placesIn(
        subarray.call(this, offset, offset + source.length),
      )) {
        fill.call(to, 255, offset + start, offset + end);
      }
    },
    fill(value, ...bounds) {
      if (shadowOf(this)) fill.call(shadowOf(this), 0, ...bounds);
      return fill.call(this, value, ...bounds);
    },
    copyWithin(...bounds) {
      if (shadowOf(this)) copyWithin.apply(shadowOf(this), bounds);
      return copyWithin.apply(this, bounds);
    },
    slice(...bounds) {
      learn(subarray.apply(this, bounds));
      return slice.apply(this, bounds);
    },
    subarray(...bounds) {
      learn(subarray.apply(this, bounds));
      return subarray.apply(this, bounds);
    },
  };
  Object.assign(Uint8Array.prototype, methods);
  return () => Object.keys(methods).forEach((name) => delete Uint8Array.prototype[name]);
}

/** Call before the first module is instantiated. */
export function trackSecrets() {
  const instances = [];
  watchModules(
    (bytes) => withShadows(parse(bytes), layout),
    (exports, bytes) => instances[instances.push(new Tracked(exports, bytes)) - 1].exports,
  );

  // The library keeps random bytes for later calls.
  const randomness = new SecretSet();

  /**
   * Runs `run(secret)`, and says which exports read a secret, and where one showed. With
   * `publicWork`, what leaves a module is the call's public result, and so may go back in as public.
   */
  async function check(run, secret, { publicWork } = {}) {
    const secrets = new SecretSet(randomness);
    secrets.add(secret);
    for (const { readers } of instances) readers.clear();
    const restore = watchArrays(instances, secrets, publicWork ? undefined : secrets);
    await randomness.withRandomness(() => run(secret)).finally(restore);
    const findings = instances.flatMap((instance) => instance.takeFindings());
    const readers = instances.flatMap(({ module, readers: names }) =>
      [...names].map((name) => ({ module, name })),
    );
    return { isReached: readers.length > 0, readers, findings };
  }
  return { check };
}
