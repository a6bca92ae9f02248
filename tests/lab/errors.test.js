// Bad input gets a message that says what to change, and the next call still works.
import * as lab from 'splitbase/lab.js';
import { afterEach, expect, test } from 'vitest';
import { INTEGERS } from './support.js';

const CURVE = { kind: 'weierstrass', p: 97n, a: 2n, b: 3n, x: 3n, y: 6n };
const MONTGOMERY = { kind: 'montgomery', p: 101n, A: 5n, B: 7n, x: 1n, y: 1n };
const MODP = { kind: 'modp', p: 91n, g: 2n };
const GOOD = { group: CURVE, scalar: 6n, method: 'comb' };

function expectRefusal(call, type, message) {
  expect(call).toThrow(type);
  expect(call).toThrow(message);
}

// (3, 6) has order 5.
afterEach(() => expect(lab.run({ ...GOOD, trace: true }).result).toEqual({ x: 3n, y: 6n }));

test.each([
  [/singular curve.*4a³ \+ 27b²/, { group: { ...CURVE, a: -3n, b: 2n } }],
  [/singular curve.*B\(A² - 4\)/, { group: { ...MONTGOMERY, A: -2n } }],
  [/singular curve.*Change A or B/, { group: { ...MONTGOMERY, B: 101n } }],
  [
    /group.x and group.y must lie on the curve.*49 on the left and 36/,
    { group: { ...CURVE, y: 7n } },
  ],
  [/base.x and base.y must lie on the curve/, { group: 'ed25519', base: { x: 1n, y: 1n } }],
  [/base.y must be from 0 to p - 1/, { base: { x: 3n, y: 103n } }],
  [/group.p must be a prime.*divisible by 7/, { group: { ...CURVE, p: 91n } }],
  [/group.p must be a prime.*composite/, { group: { ...MONTGOMERY, p: 1009n * 1013n } }],
  [/group.p must be at least 5/, { group: { ...CURVE, p: 3n } }],
  [/group.p must .* at most 1024 bits/, { group: { ...CURVE, p: 2n ** 1279n - 1n } }],
  [/group.p must be odd/, { group: { ...MODP, p: 16n } }],
  [/at most 16384 bits/, { group: { ...MODP, p: 2n ** 16384n + 1n } }],
  [/group.g must be from 0 to p - 1/, { group: { ...MODP, g: 91n } }],
  [/group.order must be at least 1/, { group: { ...CURVE, order: 0n } }],
  [/group.kind must be one of/, { group: { kind: 'edwards' } }],
  [/group must be one of 'p256'/, { group: 'toString' }],
  [/scalar must be at least 0/, { scalar: -1n }],
  [/at most 32768 bits/, { scalar: 1n << 32768n }],
  [/scalar must be below 2\^bits/, { bits: 2 }],
  [/bits must be an integer from 1 to 32768/, { bits: 0 }],
  [/method.name must be one of/, { method: 'constructor' }],
  [/method comb must have no R, only name, w/, { method: { name: 'comb', R: 4 } }],
  [/^options must have no constanttime/, { constanttime: true }],
  [/^group must have no q/, { group: { kind: 'modp', p: 23n, g: 4n, q: 11n } }],
  [/method.w must be an integer from 2 to 12/, { method: { name: 'wnaf', w: 1 } }],
  [/method.slots must be an integer from 1/, { method: { name: 'sabm', slots: 0 } }],
  [/method.digits must be one of 'binary', 'naf'$/, { method: { name: 'sabm', digits: 'jsf' } }],
  [/include 2/, { method: { name: 'multibase', bases: [3, 5] } }],
  [/taken from 2, 3, 5, 7, 11/, { method: { name: 'multibase', bases: [2, 13] } }],
  [/at most once/, { method: { name: 'multibase', bases: [2, 2] } }],
  [/R must be an odd prime/, { method: { name: 'split-prime', R: 91 } }],
  [/m0 must be above m1/, { method: { name: 'split-rns', m0: 9, m1: 4 } }],
  [/blocks must be from 1 to bits/, { method: { name: 'multi-comb', blocks: 4 } }],
  [/must be known and odd/, { method: 'split-cover' }],
  [/must be known and odd/, { group: 'ss01', method: 'split-cover' }],
  [/multiple of the base's order/, { group: { ...CURVE, order: 7n }, method: 'split-cover' }],
  [/multiple of the base's order/, { group: { ...MODP, order: 7n }, method: 'split-cover' }],
  [/multidouble does not suit.*Weierstrass or Montgomery/, { group: MODP, method: 'multidouble' }],
  [/multidouble does not suit/, { group: 'ed25519', method: 'multidouble' }],
  [/signed-radix does not suit.*try the method radix/, { group: MODP, method: 'signed-radix' }],
  [/base must be invertible.*factor 7 with p/, { group: MODP, base: 14n, method: 'half-exponent' }],
  [/invertible, as joye/, { group: MODP, base: 7n, method: { name: 'joye', digits: 'naf' } }],
  [/base must be invertible/, { group: MODP, base: 0n, method: 'split-prime' }],
  [/sabm has no constant-time form/, { method: 'sabm', constantTime: true }],
  [/split-rns has no constant-time form/, { method: 'split-rns', constantTime: true }],
  [/skipIdentity must be false/, { constantTime: true, skipIdentity: true }],
  [/skipIdentity must be left out/, { method: 'ladder', skipIdentity: true }],
  [/coordinates must be 'affine'/, { method: 'multidouble', coordinates: 'jacobian' }],
  [/coordinates must be left out/, { group: MODP, coordinates: 'affine' }],
  [/must fit in 64 MiB/, { method: { name: 'comb', w: 30 } }],
  [/fewer than 2\^31 entries/, { bits: 99, method: { name: 'multi-comb', blocks: 9, teeth: 30 } }],
  [/must be quick to build/, { group: 'p521', method: { name: 'split-prime', R: 65537, c: 128 } }],
  [/within 34816 bits/, { group: INTEGERS, base: 1n << 40000n }],
  [/trace must fit/, { group: INTEGERS, scalar: 1n << 32767n, method: 'ladder', trace: true }],
])('RangeError %s', (message, change) => {
  expectRefusal(() => lab.run({ ...GOOD, ...change }), RangeError, message);
});

test.each([
  [/scalar must be a bigint, got number/, { scalar: 6 }],
  [/group must be/, { group: undefined }],
  [/group must be an object/, { group: 5 }],
  [/group.p must be a bigint/, { group: { ...CURVE, p: 97 } }],
  [/group.A must be a bigint/, { group: { kind: 'montgomery', p: CURVE.p } }],
  [/group.y must be a bigint/, { group: { ...CURVE, y: undefined } }],
  [/base must be given, as group has no g/, { group: { kind: 'modp', p: 7n } }],
  [/base must be a point/, { base: 3n }],
  [/base must be a bigint/, { group: MODP, base: null }],
  [/method must be an object/, { method: undefined }],
  [/method.w must be a number/, { method: { name: 'comb', w: 4n } }],
  [/method.bases must be an array/, { method: { name: 'multibase', bases: '2,3' } }],
  [/trace must be true or false/, { trace: 1 }],
])('TypeError %s', (message, change) => {
  expectRefusal(() => lab.run({ ...GOOD, ...change }), TypeError, message);
});

test.each([
  [/options must be an object/, TypeError, () => lab.run()],
  [/options must be an object/, TypeError, () => lab.recode(5n, 'naf', 20)],
  [/scalar must be at least 1/, RangeError, () => lab.recode(0n, 'multibase')],
  [/order must be left out/, RangeError, () => lab.recode(5n, 'naf', { group: 'p256', order: 7n })],
  [
    /method must be a fixed-base one/,
    RangeError,
    () => lab.layoutOf({ group: 'p256', method: 'naf' }),
  ],
  [/bits must be a number/, TypeError, () => lab.tableOf({ group: INTEGERS, method: 'comb' })],
  [/method.name must be/, RangeError, () => lab.pseudocode('window')],
  [/steps\[0\] must be a step/, TypeError, () => lab.formatTrace([{}])],
  [/trace must be an object/, TypeError, () => lab.formatTrace()],
  [/curve must be of kind montgomery/, RangeError, () => lab.toWeierstrass(CURVE)],
  [/must lie on the curve/, RangeError, () => lab.pointToMontgomery(MONTGOMERY, { x: 1n, y: 1n })],
  [/p below 65536/, RangeError, () => lab.pointsOf('p256')],
])('%s', (message, type, call) => {
  expectRefusal(call, type, message);
});
