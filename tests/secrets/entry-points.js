// Finds every function and getter that a user can reach, by the names that the lists of calls use.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { harden } from 'splitbase';
import { createWallet } from 'splitbase/adapters/ethers.js';
import { createJwtSigner, createJwtVerifier } from 'splitbase/adapters/jwt.js';
import { createSigner } from 'splitbase/adapters/nostr.js';
import { privateKeyToAccount } from 'splitbase/adapters/viem.js';
import { dsa } from 'splitbase/dsa.js';
import { ed25519 } from 'splitbase/ed25519.js';
import { modp2048 } from 'splitbase/modp.js';
import { createTable, memoryStore } from 'splitbase/tables.js';
import { dsaParameters } from '../support/groups.js';
import { toBytes } from '../support/random.js';

const KEY = toBytes(1n, 32);
const JWT_KEY = { algorithm: 'ed25519', ...ed25519.keygen(KEY) };

/** One of each kind of object that a call returns, except those that a scheme makes. */
const MADE = {
  dsa: dsa(dsaParameters('1024/160')),
  modp: modp2048,
  store: memoryStore(),
  'nostr.signer': createSigner(KEY),
  'jwt.signer': createJwtSigner(JWT_KEY),
  'jwt.verifier': createJwtVerifier(JWT_KEY),
  'viem.account': privateKeyToAccount(KEY),
  'ethers.signingKey': createWallet(KEY).signingKey,
};

/** Second names for the same functions. */
const ALIASES = [
  [/^bitcoinjs\.ecc\./, 'bitcoinjs.'],
  [/^harden\((\w+)\)(?=\.(table|scalars)\.)/, '$1'],
  [/schnorr(?=\)?\.(point|table)\.)/, 'secp256k1'],
];

const isScheme = (value) => Boolean(value.lengths && value.getPublicKey);
const isModpGroup = (value) => Boolean(value.p && value.powBytes);
const isPoint = (value) => Boolean(value.toAffine);
const tableOf = (group) => createTable(group, { method: { name: 'comb', w: 2 }, scalarBits: 8 });

/** The objects that a scheme or a group makes. */
function madeBy(value) {
  if (isModpGroup(value)) return { table: tableOf(value) };
  if (!isScheme(value))
    return value.scalars ? { point: value.Point.BASE, table: tableOf(value) } : {};
  const { secretKey, publicKey } = value.keygen();
  return {
    signer: value.createSigner?.(secretKey),
    verifier: value.createVerifier?.(publicKey, { maxBytes: 2 ** 14 }),
    signature: value.Signature && new value.Signature(1n, 1n),
    hasher: value.hash?.create(),
    point: value.Point?.BASE,
    table: value.Point && tableOf(value),
  };
}

const BUILT_IN = new Set([null, Object.prototype, Function.prototype, Error]);
const LANGUAGE = new Set(['constructor', 'prototype', 'arguments', 'caller']);

function* membersOf(value) {
  for (let owner = value; !BUILT_IN.has(owner); owner = Object.getPrototypeOf(owner)) {
    for (const [key, property] of Object.entries(Object.getOwnPropertyDescriptors(owner))) {
      if (!LANGUAGE.has(key)) yield [key, property.get ?? property.value];
    }
  }
}

/** A hasher's `Point`, and the hash among its `defaults`, are those of a curve. */
const isRepeated = (value, key) => value.hashToCurve && ['Point', 'defaults'].includes(key);

function* walk(name, value, owner) {
  if (Object(value) !== value || ArrayBuffer.isView(value) || Array.isArray(value)) return;
  if (typeof value === 'function') yield { name, value, owner };
  for (const [key, member] of membersOf(value)) {
    // Every mod-p group has the members of `modp`, and every point those of its curve's `point`.
    if (member && !isModpGroup(member) && !isPoint(member) && !isRepeated(value, key))
      yield* walk(`${name}.${key}`, member, value);
  }
  for (const [key, made] of Object.entries(madeBy(value))) yield* walk(`${name}.${key}`, made);
}

/** A scheme, a hasher or ristretto255 goes by its own name, and any other export by its file's and then its own. */
async function exportsOf(path) {
  const file = path === '.' ? 'index' : basename(path, '.js');
  const exported = await import(path.replace('.', 'splitbase'));
  return Object.entries(exported)
    .filter(([, value]) => !isModpGroup(value))
    .map(([key, value]) => [isScheme(value) || value.Point ? key : `${file}.${key}`, value]);
}

/** Each function, with its name, the object that has it, and the export that leads to it. */
export async function publicFunctions() {
  const { exports } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url)));
  // The hosts of accelerate/ have no build for workerd, and take no key.
  const paths = Object.keys(exports).filter((path) => exports[path].workerd);
  const roots = [...(await Promise.all(paths.map(exportsOf))).flat(), ...Object.entries(MADE)];
  const hardened = roots
    .filter(([, value]) => isScheme(value))
    .map(([name, scheme]) => [`harden(${name})`, harden(scheme)]);
  return [...roots, ...hardened].flatMap(([name, root]) =>
    Array.from(walk(name, root), (found) => ({ ...found, root })),
  );
}

export async function entryPoints() {
  const names = (await publicFunctions()).map(({ name }) => name);
  return [...new Set(names.map((name) => ALIASES.reduce((a, pair) => a.replace(...pair), name)))];
}
