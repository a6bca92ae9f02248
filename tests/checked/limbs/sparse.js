// Elements of the sparse back end (wasm/field/sparse/shape.h), at the edges of their ranges.

// The count and width of limbs, and whether they are scaled by Montgomery's radix.
const SHAPES = {
  p256: [9, 29, true],
  p384: [14, 28, true],
  p521: [19, 28, true],
  secp256k1: [9, 29, false],
  ed25519: [9, 29, false],
};

export function sparseLimbs(name, Fp, random) {
  const [count, width, isScaled] = SHAPES[name];
  const topBits = Fp.BITS - (count - 1) * width;
  const lanes = 4 * Math.ceil(count / 4);
  const limbsOf = (limb) =>
    Int32Array.from({ length: lanes }, (_, i) => (i < count ? limb(i) : -1));

  function extremes(magnitude) {
    const bound = (i) => magnitude * (i < count - 1 ? 17 * 2 ** (width - 4) : 2 * 2 ** topBits - 2);
    const signs = [() => 1, () => -1, (i) => (-1) ** i, (i) => (i < count - 1 ? 1 : -1)];
    signs.push(...Array(8).fill(() => random.pick([-1, 1, 1, 0])));
    return signs.map((sign) => limbsOf((i) => sign(i) * bound(i)));
  }

  function exact(value) {
    const part = (i) => value >> BigInt(i * width);
    return limbsOf((i) => Number(i < count - 1 ? BigInt.asUintN(width, part(i)) : part(i)));
  }
  const nearMultiples = [-2n, -1n, 0n, 1n, 2n]
    .flatMap((j) => [-1n, 0n, 1n].map((offset) => j * Fp.ORDER + offset))
    .concat([1n << BigInt(Fp.BITS), (1n << BigInt(Fp.BITS)) - 1n])
    .filter((value) => (value < 0n ? -value : value) < 2n << BigInt(Fp.BITS))
    .map(exact);

  // No two limbs may be 2^31 apart.
  const narrowThrees = [...extremes(3), ...extremes(3)].map((limbs, i) => {
    const sign = i % 2 ? 1 : -1;
    const least = Math.max(...limbs.map((limb) => sign * limb)) - (2 ** 31 - 1);
    return limbs.map((limb) => sign * Math.max(sign * limb, least));
  });
  const ones = [...extremes(1), ...nearMultiples];

  return {
    bytes: 4 * lanes,
    scale: isScaled ? 1n << BigInt(count * width) : 1n,
    valueOf: ({ buffer }) =>
      [...new Int32Array(buffer, 0, count)].reduceRight(
        (x, limb) => (x << BigInt(width)) + BigInt(limb),
        0n,
      ),
    nearMultiples,
    squarable: ones,
    factors: [[ones, extremes(3)]],
    pairedFactors: [[ones, narrowThrees]],
    sums: [...extremes(3), ...extremes(2)],
    unsquarable: [extremes(2)[0]],
  };
}
