// Each call of Point, Fp, Fn and scalars against noble-curves. ONLY=regex chooses rows.
import { seeded, toBytes } from '../tests/support/random.js';
import { GROUPS } from '../tests/support/schemes.js';
import { race } from './support/race.mjs';
import { figure, printTable } from '../scripts/report.mjs';

const COUNT = 16;
const PACE = { seconds: 0.04, turnMilliseconds: 2 };
const random = seeded('point calls');
const many = (make) => Array.from({ length: COUNT }, (_, i) => make(i));
const at = (items, i) => items[i % COUNT];

function pointCalls({ Point }, ks, encoded) {
  const decoded = encoded.map((bytes) => Point.fromBytes(bytes));
  const sums = () => many((i) => at(decoded, i).add(at(decoded, i + 1)));
  const [unread, read] = [sums(), sums()];
  const affine = decoded.map((point) => point.toAffine());
  const hex = decoded.map((point) => point.toHex());
  const tabled = decoded[0].double().precompute(6, false);
  const onBoth = (name, call) => ({
    [name]: (i) => call(at(decoded, i), at(decoded, i + 1)),
    [`${name}, of a sum`]: (i) => call(at(unread, i), at(unread, i + 1)),
  });
  const small = [0n, 1n, 2n, 3n, 256n, 2n ** 32n - 5n].flatMap((k) => [
    [`multiplyUnsafe(${k})`, (i) => at(decoded, i).multiplyUnsafe(k)],
    [`BASE.multiplyUnsafe(${k})`, () => Point.BASE.multiplyUnsafe(k)],
  ]);
  return {
    ...onBoth('add', (a, b) => a.add(b)),
    ...onBoth('subtract', (a, b) => a.subtract(b)),
    ...onBoth('double', (a) => a.double()),
    ...onBoth('negate', (a) => a.negate()),
    ...onBoth('equals', (a, b) => a.equals(b)),
    ...onBoth('is0', (a) => a.is0()),
    ...onBoth('clearCofactor', (a) => a.clearCofactor()),
    ...onBoth('isSmallOrder', (a) => a.isSmallOrder()),
    toAffine: (i) => at(decoded, i).toAffine(),
    'toAffine, of a sum again': (i) => at(read, i).toAffine(),
    'add and toAffine': (i) => at(decoded, i).add(decoded[0]).toAffine(),
    'add and toBytes': (i) => at(decoded, i).add(decoded[0]).toBytes(),
    toBytes: (i) => at(decoded, i).toBytes(),
    toHex: (i) => at(decoded, i).toHex(),
    assertValidity: (i) => at(decoded, i).assertValidity(),
    isTorsionFree: (i) => at(decoded, i).isTorsionFree(),
    fromAffine: (i) => Point.fromAffine(at(affine, i)),
    'fromAffine and assertValidity': (i) => Point.fromAffine(at(affine, i)).assertValidity(),
    'fromAffine and add': (i) => Point.fromAffine(at(affine, i)).add(decoded[0]),
    fromBytes: (i) => Point.fromBytes(at(encoded, i)),
    fromHex: (i) => Point.fromHex(at(hex, i)),
    multiply: (i) => at(decoded, i).multiply(at(ks, i)),
    'multiply, precomputed': (i) => tabled.multiply(at(ks, i)),
    'BASE.multiply': (i) => Point.BASE.multiply(at(ks, i)),
    multiplyUnsafe: (i) => at(decoded, i).multiplyUnsafe(at(ks, i)),
    ...Object.fromEntries(small),
  };
}

function fieldCalls(name, F, ks) {
  const squares = ks.map((k) => F.sqr(k));
  const encoded = ks.map((k) => F.toBytes(k));
  const calls = {
    inv: (i) => F.inv(at(ks, i)),
    sqrt: (i) => F.sqrt(at(squares, i)),
    pow: (i) => F.pow(at(ks, i), at(ks, i + 1)),
    'pow(a, 3)': (i) => F.pow(at(ks, i), 3n),
    'pow(a, 65537)': (i) => F.pow(at(ks, i), 65537n),
    div: (i) => F.div(at(ks, i), at(ks, i + 1)),
    [`invertBatch of ${COUNT}`]: () => F.invertBatch(ks),
    mul: (i) => F.mul(at(ks, i), at(ks, i + 1)),
    toBytes: (i) => F.toBytes(at(ks, i)),
    fromBytes: (i) => F.fromBytes(at(encoded, i)),
  };
  return Object.fromEntries(Object.entries(calls).map(([call, run]) => [`${name}.${call}`, run]));
}

const callsOf = (scheme, ks, encoded) => ({
  ...pointCalls(scheme, ks, encoded),
  ...fieldCalls('Fp', scheme.Point.Fp, ks),
  ...fieldCalls('Fn', scheme.Point.Fn, ks),
});

/** noble has no scalars in bytes, so its side is the arithmetic of Fn alone. */
function scalarPairs({ scalars }, Fn, ks) {
  const bytes = ks.map((k) => toBytes(k, Fn.BYTES));
  const wide = random.bytes(64);
  const names = { add: 'add', subtract: 'sub', multiply: 'mul' };
  return [
    ...Object.entries(names).map(([ours, theirs]) => [
      `scalars.${ours}`,
      (i) => scalars[ours](at(bytes, i), at(bytes, i + 1)),
      (i) => Fn[theirs](at(ks, i), at(ks, i + 1)),
    ]),
    ['scalars.negate', (i) => scalars.negate(at(bytes, i)), (i) => Fn.neg(at(ks, i))],
    ['scalars.invert', (i) => scalars.invert(at(bytes, i)), (i) => Fn.inv(at(ks, i))],
    [
      'scalars.reduce',
      () => scalars.reduce(wide),
      () => Fn.create(BigInt(`0x${Buffer.from(wide).toString('hex')}`)),
    ],
  ];
}

function rowsOf({ name, ours, noble }) {
  const { BASE, Fn } = noble.Point;
  const ks = many(() => 1n + random.below(Fn.ORDER - 1n));
  const encoded = ks.map((k) => BASE.multiply(k).toBytes());
  const [own, theirs] = [ours, noble].map((scheme) => callsOf(scheme, ks, encoded));
  return [
    ...Object.keys(own).map((call) => [call, own[call], theirs[call]]),
    ...scalarPairs(ours, Fn, ks),
  ]
    .filter(([call]) => new RegExp(process.env.ONLY ?? '').test(`${name} ${call}`))
    .map(([call, ourCall, nobleCall]) => {
      const times = race({ ours: ourCall, noble: nobleCall }, PACE);
      return [`${name} ${call}`, times.ours, times.noble, `${figure(times.noble / times.ours)}x`];
    });
}

printTable(['Call', 'µs', 'noble µs', 'Ratio'], GROUPS.flatMap(rowsOf));
