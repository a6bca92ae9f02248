// Memory that outlives a call is freed by dispose(), by `using`, or failing those by a finalizer.
/// <reference lib="esnext.disposable" preserve="true" />
import { SplitbaseError } from './errors.js';

export interface Resource {
  /**
   * Frees the memory now. Calling it again does nothing; any other use then throws.
   * @example signer.dispose();
   */
  dispose(): void;
  /** The same, for `using`. */
  [Symbol.dispose](): void;
}

let forgotten: FinalizationRegistry<() => void> | undefined;

/** Everything that uses the memory must refer to this object, which the finalizer watches. */
export class Lifetime {
  readonly #what: string;
  #free: (() => void) | undefined;

  /** `free` must not refer to this object, even through a shared closure. */
  constructor(what: string, free: () => void) {
    this.#what = what;
    this.#free = free;
    // Edge runtimes have no finalizers, so there only `dispose` frees memory.
    if (typeof FinalizationRegistry === 'undefined') return;
    forgotten ??= new FinalizationRegistry((release) => release());
    forgotten.register(this, free, this);
  }

  check(): void {
    if (!this.#free) throw new SplitbaseError('DISPOSED', `This ${this.#what} has been disposed.`);
  }

  end(): void {
    const free = this.#free;
    this.#free = undefined;
    forgotten?.unregister(this);
    free?.();
  }
}

/** Adds the two ways to dispose, and freezes the object. */
export function disposable<T extends object>(object: T, lifetime: Lifetime): T & Resource {
  const dispose = (): void => lifetime.end();
  // Compilers that lower `using` fall back on the registered symbol.
  const symbol: symbol = Symbol.dispose ?? Symbol.for('Symbol.dispose');
  return Object.freeze(Object.assign(object, { dispose, [symbol]: dispose })) as T & Resource;
}
