// Feeds one parser mutations of our own seeds: node parsers.mjs TARGET
// FUZZ_RUNS raises the number of runs, and FUZZ_SEED picks other ones.
import assert from 'node:assert/strict';
import fc from 'fast-check';
import { modpGroup } from 'splitbase/modp.js';
import { createTable, tableFromBytes } from 'splitbase/tables.js';
import { TINY } from '../support/groups.js';
import { CURVE_FORMS, MODP_FORMS } from '../support/methods.js';
import { outcome } from '../support/outcome.js';
import { toBytes, utf8 } from '../support/random.js';
import { CURVES, ED25519, GROUPS } from '../support/schemes.js';
import { forged } from '../support/table-file.js';

const telling = fc.oneof(fc.nat(255), fc.constantFrom(0, 1, 2, 3, 4, 0x30, 0x7f, 0x80, 0x81, 0xff));
const edit = fc.record({
  at: fc.oneof(fc.nat(6), fc.nat(4000)),
  remove: fc.constantFrom(0, 1, 1, 1, 2, 32, 4000),
  insert: fc.oneof(fc.tuple(telling), fc.array(telling, { maxLength: 3 })),
});
const edits = fc.array(edit, { maxLength: 3 });

function mutated(seed, changes) {
  const apply = (bytes, { at, remove, insert }) =>
    bytes.toSpliced(at % (bytes.length + 1), remove, ...insert);
  return Uint8Array.from(changes.reduce(apply, [...seed]));
}

/** Both libraries must give the same answer, or both throw. */
function assertAlike({ ours, noble }, call) {
  assert.deepEqual(...[ours, noble].map((scheme) => outcome(() => call(scheme))));
}

function signatures() {
  const seeds = CURVES.flatMap((curve) => {
    const { Signature, Point, lengths } = curve.noble;
    const key = toBytes(7n, lengths.secretKey);
    const extremes = [1n, 128n, Point.Fn.ORDER - 1n].map((r) => new Signature(r, r).toBytes('der'));
    const publicKey = curve.noble.getPublicKey(key);
    const real = curve.noble.sign(utf8('m'), key, { format: 'der' });
    return [real, ...extremes].map((seed) => ({ curve, publicKey, seed }));
  });
  return fc.property(fc.constantFrom(...seeds), edits, ({ curve, publicKey, seed }, changes) => {
    const der = mutated(seed, changes);
    assertAlike(curve, ({ Signature }) => Signature.fromBytes(der, 'der').toHex());
    assertAlike(curve, ({ verify }) => verify(der, utf8('m'), publicKey, { format: 'der' }));
  });
}

function points() {
  const seeds = GROUPS.flatMap((curve) => {
    const { BASE, Fp } = curve.noble.Point;
    const prefix = curve === ED25519 ? [] : [2];
    const bounds = [0n, 1n, Fp.ORDER - 1n].map((x) => [...prefix, ...Fp.toBytes(x)]);
    return [BASE.toBytes(), BASE.double().toBytes(false), ...bounds].map((seed) => ({
      curve,
      seed,
    }));
  });
  return fc.property(
    fc.constantFrom(...seeds),
    edits,
    fc.boolean(),
    ({ curve, seed }, changes, flag) => {
      const bytes = mutated(seed, changes);
      assertAlike(curve, ({ Point }) =>
        Point.fromBytes(bytes, curve === ED25519 ? flag : undefined).toAffine(),
      );
      assertAlike(curve, ({ utils }) => utils.isValidPublicKey(bytes, flag));
    },
  );
}

function tables() {
  const shortForms = CURVE_FORMS.filter(({ options }) => options.method.name !== 'split-cover');
  const subjects = [
    [modpGroup(TINY), MODP_FORMS, 10],
    [CURVES[0].ours, shortForms, 9],
    [ED25519.ours, shortForms, 9],
  ];
  const seeds = subjects.flatMap(([group, forms, scalarBits]) =>
    forms.map(({ options }) => ({
      group,
      seed: createTable(group, { ...options, scalarBits }).toBytes(),
    })),
  );
  const size = fc.oneof(fc.nat(20), fc.nat(), fc.constantFrom(2 ** 24, 2 ** 32, -1, 0.5, 32768));
  const value = fc.oneof({ arbitrary: size, weight: 4 }, fc.jsonValue({ maxDepth: 1 }));
  const method = fc
    .tuple(fc.constantFrom(...CURVE_FORMS), value, value)
    .map(([{ options }, ...values]) =>
      Object.fromEntries(
        Object.entries(options.method).map(([key, name], i) => [key, i ? values[i - 1] : name]),
      ),
    );
  const fields = {
    method: fc.oneof(method, value),
    scalarBits: value,
    entries: value,
    scaleBits: value,
  };
  const header = fc.record(fields, { requiredKeys: [] });
  const inputs = [
    fc.constantFrom(...seeds),
    fc.oneof(fc.constant({}), header),
    edits,
    fc.boolean(),
  ];
  return fc.property(...inputs, ({ group, seed }, changed, changes, fixDigest) => {
    let bytes = mutated(forged(seed, { header: changed }), changes);
    if (fixDigest) bytes = [outcome(() => forged(bytes, {})), bytes].find((x) => x !== 'throws');
    let table;
    try {
      table = tableFromBytes(group, bytes, { constantTime: false });
    } catch (error) {
      return assert.match(error.code ?? error.stack, /^TABLE_/);
    }
    // Whatever opens must hold exactly what building gives.
    const { method: chosen, scalarBits } = table.info;
    const built = createTable(group, { method: chosen, scalarBits, constantTime: false });
    assert.equal(table.digest, built.digest);
    for (const each of [table, built]) each.dispose();
  });
}

const numRuns = Number(process.env.FUZZ_RUNS ?? 1500);
fc.assert({ signatures, points, tables }[process.argv[2]](), {
  numRuns,
  seed: Number(process.env.FUZZ_SEED ?? 8),
});
console.log(`${numRuns} runs`);
