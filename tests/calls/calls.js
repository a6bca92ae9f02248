// Every public function, ready to be called on its samples.
import { publicFunctions } from '../secrets/entry-points.js';
import { samplesOf } from './samples.js';

const isClass = (value) => /^class\b/.test(String(value));

/** Some calls need an object in another state than the one that was found. */
function receiverOf({ name, owner, root }) {
  if (name.includes('.hasher.')) return root.hash.create();
  if (name.endsWith('.signature.recoverPublicKey'))
    return new root.Signature(root.Point.BASE.x % root.Point.Fn.ORDER, 1n, 0);
  return owner;
}

/** A method that is overridden, one that all fields share, or an export under a second name. */
function isRepeat({ name, value }, i, all) {
  const isShared = /\.F[pn]\.|^bitcoinjs/.test(name);
  return all.findIndex((other) => other.name === name || (isShared && other.value === value)) < i;
}

/**
 * `{ name, samples, call, root, receiver }`, where `samples` is undefined if the function has none
 * listed, `root` is the export that leads to it, and `receiver` gives the object that has it.
 */
export async function publicCalls() {
  return (await publicFunctions())
    .filter((...found) => !isRepeat(...found))
    .map((found) => {
      const { name, value, root } = found;
      const call = isClass(value)
        ? (values) => Reflect.construct(value, values)
        : (values) => value.apply(receiverOf(found), values);
      return { name, samples: samplesOf(found), call, root, receiver: () => receiverOf(found) };
    });
}
