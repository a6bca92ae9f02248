// Installs each listed version of a library, and compares it with its accelerated self.
import { deepStrictEqual } from 'node:assert';
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe } from 'vitest';
import { PATCHES } from '../../../accelerate/libraries/patches.ts';
import { ENTRY_POINTS } from '../../../accelerate/runtime/exports.ts';
import { createLink } from '../../../accelerate/runtime/link.ts';
import { transform } from '../../../accelerate/transform.ts';
import { installVersions } from '../../../scripts/install-versions.mjs';
import { hex } from '../../support/random.js';

const require = createRequire(import.meta.url);
const entryPoints = import.meta.glob('../../../ts/{ed25519,modp,nist,secp256k1}.ts', {
  eager: true,
});

let observed;
let planted;

globalThis.splitbaseTestLink = createLink({
  patches: (folder) => PATCHES[folder],
  supply: (name) => entryPoints[`../../../ts/${ENTRY_POINTS[name]}.ts`][name],
  observe(call, refusal) {
    if (planted?.call === call) throw planted.error;
    observed?.push(refusal ? `${call}: ${refusal}` : call);
  },
});

const declareLink = () => 'function __link(...args) { return splitbaseTestLink(...args); }';

/** The calls that reach splitbase during `run`: 'sign' if answered, or as 'sign: quirk' if not. */
export function callsDuring(run) {
  const calls = (observed = []);
  const finish = () => {
    observed = undefined;
    return calls;
  };
  const result = run();
  return result instanceof Promise ? result.then(finish) : finish();
}

/** Runs `run` while splitbase throws `error` from each call of this name. */
export async function withFault(call, error, run) {
  planted = { call, error };
  try {
    return await run();
  } finally {
    planted = undefined;
  }
}

/** A copy beside the package, so that it finds the same dependencies. */
function acceleratedCopy(library, root) {
  const copy = `${root}-accelerated`;
  if (!existsSync(copy)) {
    cpSync(root, copy, { recursive: true, filter: (path) => !/\.(ts|map|md)$/.test(path) });
  }
  for (const file of library.edited.filter((path) => existsSync(join(root, path)))) {
    const source = readFileSync(join(root, file), 'utf8');
    const transformed = transform(join(root, file), source, declareLink);
    if (!transformed.copy.accelerated) throw new Error(`${root}: ${transformed.copy.reason}`);
    writeFileSync(join(copy, file), transformed.code ?? source);
  }
  return copy;
}

/** A value as plain data with the names of its classes, which are not shared between the copies. */
export function portrait(value) {
  if (typeof value === 'function') return `function ${value.name}/${value.length}`;
  if (typeof value !== 'object' || value === null) return value;
  const kind = value.constructor?.name;
  if (value instanceof Error) return { thrown: kind, message: value.message };
  if (ArrayBuffer.isView(value)) {
    // An app may use the whole buffer of a result. A Buffer's is Node's shared pool.
    const spare = kind === 'Buffer' ? 0 : value.buffer.byteLength - value.byteLength;
    return `${kind} ${value.length ? hex(value) : ''}${spare ? ` of ${spare} more` : ''}`;
  }
  const fields = Object.entries(value).map(([name, field]) => [name, portrait(field)]);
  return { kind, isFrozen: Object.isFrozen(value), fields };
}

async function outcomeOf(call) {
  try {
    return portrait(await call());
  } catch (error) {
    return { threw: portrait(error) };
  }
}

function pairOf(stock, fast, seed) {
  /** `call` gets one copy's exports, and must return or throw the same for both. */
  async function same(call, note) {
    const expected = await outcomeOf(() => call(stock));
    deepStrictEqual(await outcomeOf(() => call(fast)), expected, note);
  }

  /** `same` on generated input, which `call` gets as well. RUNS multiplies the number of cases. */
  async function sameForAll(model, call, runs) {
    const numRuns = Math.ceil(runs * Number(process.env.RUNS ?? 1));
    const property = fc.asyncProperty(fc.record(model), (input) =>
      same((exports) => call(exports, input)),
    );
    await fc.assert(property, { seed, numRuns, endOnFailure: true, includeErrorInReport: true });
  }

  return { stock, fast, same, sameForAll };
}

/**
 * A suite for each version. `body` gets `{ version, has, load }`. `has(file)` says whether the
 * version has a file. `load(...files)` merges the exports of ES modules or CommonJS files, and
 * returns `{ stock, fast, same, sameForAll }`. Each version and build draws other cases.
 */
export function describeVersions(library, body, versions = Object.keys(library.versions)) {
  const rootOf = installVersions(library.name, versions);
  describe.each(versions)(`${library.name} %s`, (version) => {
    const root = rootOf(version);
    let copy;
    function load(...files) {
      copy ??= acceleratedCopy(library, root);
      const exportsIn = (folder) => {
        const modules = files.map((file) => require(join(folder, file)));
        return modules.length === 1 ? modules[0] : Object.assign({}, ...modules);
      };
      const seed = [...(version + files)].reduce((sum, c) => (31 * sum + c.charCodeAt(0)) | 0, 0);
      return pairOf(exportsIn(root), exportsIn(copy), seed);
    }
    body({ version, has: (file) => existsSync(join(root, file)), load });
  });
}
