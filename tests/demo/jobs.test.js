import fc from 'fast-check';
import { expect, test } from 'vitest';
import { observe } from '../../demo/src/leaks/observe.ts';
import { librariesFor } from '../../demo/src/race/libraries.ts';
import { SCHEMES } from '../../demo/src/race/schemes.ts';
import { runnersFor, takeTurn } from '../../demo/src/race/race.ts';

test('the eavesdropper recovers any secret, except from the scanned form', () => {
  const secret = fc.bigInt({ min: 1n, max: 2n ** 96n - 1n });
  const examples = [
    [1n, 2n],
    [13n, 7452n],
    [89n, 7541n],
    [2n ** 96n - 1n, 2n ** 95n],
  ];
  fc.assert(
    fc.property(secret, secret, (a, b) => {
      const { scanned, ...leaky } = observe([a, b]).sightings;
      for (const pair of Object.values(leaky))
        expect(pair.map(({ guess }) => guess)).toEqual([a, b]);
      expect(scanned[0]).toEqual({ ...scanned[1], secret: a, guess: undefined });
    }),
    { numRuns: 40, examples },
  );
});

test.each(Object.keys(SCHEMES))(
  'the %s race accepts true signatures and notices a damaged one',
  async (scheme) => {
    const runners = Object.values(await runnersFor(await librariesFor(scheme))).filter(
      (runner) => runner.sign,
    );
    expect(runners).toHaveLength(scheme === 'secp256k1' ? 4 : 5);
    for (const runner of runners) {
      const damaged = async (messages) =>
        (await runner.sign(messages)).map((signature) => signature.with(40, signature[40] ^ 1));
      const standing = { signatures: 0, milliseconds: 0, checked: 0, wrong: 0 };
      await takeTurn(runner, 0, standing);
      expect(standing).toMatchObject({ signatures: runner.batch, checked: 1, wrong: 0 });
      await takeTurn({ ...runner, sign: damaged }, 0, standing);
      expect(standing).toMatchObject({ checked: 2, wrong: 1 });
    }
  },
);
