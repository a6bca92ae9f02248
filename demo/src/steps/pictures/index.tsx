// Which pictures each family of methods gets.
import type { FunctionComponent } from 'preact';
import { last, type Moment } from '../model/moment.js';
import { Chain } from './chain.js';
import { Comb } from './comb.js';
import { BinaryDigits, RadixDigits } from './digits.js';
import { Euclid } from './euclid.js';
import { Accumulators, Buffer, Columns } from './halves.js';
import { Inversions } from './inversions.js';
import { Registers } from './registers.js';
import { TableAndBuckets } from './table.js';
import { CurvePicture } from './toy-curve.js';

function picturesFor({ trace: { method } }: Moment): FunctionComponent<Moment>[] {
  const rightToLeft = [Columns, Buffer, Accumulators];
  switch (method.name) {
    case 'radix':
    case 'signed-radix':
    case 'split-rns':
    case 'split-cover':
    case 'split-prime':
      return [RadixDigits, TableAndBuckets];
    case 'comb':
    case 'multi-comb':
      return [Comb, TableAndBuckets];
    case 'naf-comb':
      return [BinaryDigits, TableAndBuckets];
    case 'binary':
    case 'always-multiply':
    case 'naf':
      return method.direction === 'right-to-left' ? rightToLeft : [BinaryDigits, Registers];
    case 'wnaf':
    case 'joye':
    case 'ladder':
      return [BinaryDigits, Registers];
    case 'multidouble':
      return [BinaryDigits, Registers, Inversions];
    case 'sabm':
    case 'half-exponent':
      return rightToLeft;
    case 'multibase':
      return [Chain];
  }
}

/** Whether the method's own pictures leave room under them for the curve. */
function isRoomy({ trace: { table, method } }: Moment): boolean {
  return !table && !['multidouble', 'sabm', 'half-exponent'].includes(method.name);
}

export function Pictures(moment: Moment) {
  const { toyCurve } = moment.trace;
  return (
    <>
      {picturesFor(moment).map((Picture) => (
        <Picture {...moment} />
      ))}
      {toyCurve && isRoomy(moment) && <CurvePicture {...moment} curve={toyCurve} />}
    </>
  );
}

/** The arithmetic behind the step, beside the others: Euclid's rounds, or a toy curve's slope. */
export function SidePicture(moment: Moment) {
  const { trace, done, step } = moment;
  const isSplitting = trace.method.name === 'split-prime' && !last(done, 'lookup');
  if (isSplitting && step && step.phase !== 'radix-conversion') return <Euclid {...moment} />;
  const { toyCurve } = trace;
  return toyCurve && !isRoomy(moment) ? <CurvePicture {...moment} curve={toyCurve} /> : null;
}
