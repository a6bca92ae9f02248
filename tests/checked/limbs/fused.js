// Elements of the fused back end (wasm/field/fused/shape.h), at the edges of their ranges.

export const FUSED_SHAPES = {
  ed25519: { count: 6, span: 255, bits: 255, reduction: 'factor', terms: 2, excess: [19] },
  secp256k1: {
    count: 6,
    span: 256,
    bits: 256,
    reduction: 'digits',
    terms: 4,
    excess: [2 ** 32 + 977],
  },
  p256: {
    count: 6,
    span: 264,
    bits: 256,
    reduction: 'montgomery',
    terms: 4,
    excess: [1, 0, -(2 ** 96), 0, -(2 ** 192), 2 ** 224],
  },
  p384: {
    count: 8,
    span: 384,
    bits: 384,
    reduction: 'digits',
    terms: 1,
    excess: [1 - 2 ** 32, 0, 2 ** 96 + 2 ** 128],
  },
  p521: { count: 11, span: 521, bits: 521, reduction: 'factor', terms: 1, excess: [1] },
};

/** Where each limb starts and ends, and the units that it may hold for each term. */
export function layoutOf({ count, span, bits, excess }) {
  const start = (k) => Math.ceil((k * span) / count);
  const width = (k) => (k < count - 1 ? start(k + 1) : bits) - start(k);
  const slack = (k) => (!k && excess[0] > 2 ** 30 ? 5 / 4 : 1 + 2 ** -8);
  return { start, width, bound: (k) => slack(k) * 2 ** (width(k) - 1) };
}

export function fusedLimbs(name, Fp, random) {
  const shape = FUSED_SHAPES[name];
  const { count, terms } = shape;
  const { start, width, bound } = layoutOf(shape);
  const scaleBits = shape.reduction === 'montgomery' ? shape.span : 0;
  const unit = (k) => 2 ** (start(k) - scaleBits);
  const lanes = 2 * Math.ceil(count / 2);
  const limbsOf = (units) =>
    Float64Array.from({ length: lanes }, (_, k) => (k < count ? units(k) * unit(k) : 0));

  // Equal signs give every column its largest sum. A bound is a round number, so the limbs just
  // inside it are the ones whose products have low parts.
  function extremes(size) {
    const signs = [() => 1, () => -1, (k) => (-1) ** k, () => random.pick([-1, 1, 1, 0])];
    const insets = [() => 0, () => 1, () => Number(random.below(2n ** 30n))];
    return signs.flatMap((sign) =>
      insets.map((inset) => limbsOf((k) => sign(k) * (size * bound(k) - inset()))),
    );
  }
  // Each product of two of these leaves a low part near its bound, and all have the same sign.
  const halfway = [
    limbsOf((k) => 2 ** (width(k) >> 1)),
    limbsOf((k) => 2 ** ((width(k) + 1) >> 1) - 1),
  ];

  function exact(value) {
    let rest = value;
    return limbsOf((k) => {
      const limb = k < count - 1 ? BigInt.asIntN(width(k), rest) : rest;
      rest = (rest - limb) >> BigInt(width(k));
      return Number(limb);
    });
  }
  const nearMultiples = [-1n, 0n, 1n]
    .flatMap((j) => [-1n, 0n, 1n].map((offset) => j * Fp.ORDER + offset))
    .concat([1n << BigInt(Fp.BITS), (1n << BigInt(Fp.BITS)) - 1n])
    .map(exact);
  const halves = [1n, -1n].flatMap((sign) => [0n, 1n].map((i) => sign * (Fp.ORDER / 2n + i)));
  const squarable = [...extremes(2 * terms), ...nearMultiples, ...halfway, limbsOf(() => -0)];
  const factors = [
    [squarable, squarable],
    [extremes(terms), extremes(4 * terms)],
  ];

  return {
    bytes: 8 * lanes,
    scale: 1n << BigInt(scaleBits),
    // BigInt throws if a limb is no whole number of its units.
    valueOf: ({ buffer }) =>
      [...new Float64Array(buffer, 0, count)].reduce(
        (sum, limb, k) => sum + (BigInt(limb / unit(k)) << BigInt(start(k))),
        0n,
      ),
    nearMultiples: [...nearMultiples, limbsOf(() => -0)],
    squarable,
    factors,
    pairedFactors: factors,
    sums: [...extremes(6 * terms), ...extremes(1), ...halves.map(exact)],
    unsquarable: [
      limbsOf((k) => Math.ceil(2 * terms * bound(k) * (1 + 2 ** -20))),
      limbsOf((k) => (k === 1 ? 0.5 : 2 ** 20)),
      limbsOf((k) => (k ? 1 : NaN)),
    ],
  };
}
