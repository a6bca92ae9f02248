// Which back end stands behind a public group object, out of its users' reach. This is how
// tables.js works with any group while importing no WebAssembly itself.
import { wrongType } from '../runtime/check.js';
import type { Backend } from './backend.js';

declare const elementType: unique symbol;

/** Anything that `createTable` accepts: a curve, a mod-p group or a DSA instance. */
export interface Group<Element> {
  readonly [elementType]: Element;
}

const backends = /* @__PURE__ */ new WeakMap<object, Backend>();

export function asGroup<T extends object, Element>(
  object: T,
  backend: Backend<Element>,
): Readonly<T> & Group<Element> {
  backends.set(object, backend);
  return Object.freeze(object) as Readonly<T> & Group<Element>;
}

export function backendOf<Element>(group: Group<Element>): Backend<Element> {
  const backend = backends.get(group);
  if (!backend)
    throw wrongType(
      'group',
      'a curve or a mod-p group from splitbase (this copy of it), and not x25519',
      group,
    );
  return backend as Backend<Element>;
}

export function isSameGroup(a: Backend, b: Backend): boolean {
  return a.name === b.name && a.modulus === b.modulus && a.order === b.order;
}
