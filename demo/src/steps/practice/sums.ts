// The question about a step that adds or scales: a multiple, or in a toy group the element itself.
import type { Element, Modp } from 'splitbase/lab.js';
import { short } from '../../common/text.js';
import { is } from '../model/moment.js';
import { slopeText } from '../narration/chords.js';
import { chordsOf, pointAt, residueAt } from '../model/toy.js';
import type { Trace, TraceStep } from '../model/trace.js';
import { elementText, isModp, multipleText, nameText, termsText } from '../model/values.js';
import type { Term } from '../model/working.js';
import type { StepQuestion } from './marking.js';

function namesText(trace: Trace, terms: readonly Term[]): string {
  const names = terms.map((term) => {
    // A power of g takes its factor into the exponent, as two raised numbers would run together.
    if (term.name.endsWith('P')) return multipleText(trace, term.factor * term.exponent);
    const { name } = term;
    if (term.factor === 1n) return name;
    if (isModp(trace)) return `${name}^${short(term.factor)}`;
    return term.factor === -1n ? `−${name}` : `${short(term.factor)}·${name}`;
  });
  return names.join(isModp(trace) ? '·' : ' + ').replaceAll('+ −', '− ');
}

export function askWorking(trace: Trace, step: TraceStep): StepQuestion | undefined {
  const { working, exponent, values } = step;
  if (!working || exponent === undefined || !('value' in values)) return undefined;
  const { target, terms } = working;
  // A copy takes no working.
  if (terms.length === 1 && terms[0]!.factor === 1n && is(step, 'multiple', 'gather', 'weigh')) {
    return undefined;
  }
  const sum = namesText(trace, terms);
  const prompt = target ? `What does ${target} hold after ${target} ← ${sum}?` : `What is ${sum}?`;
  const start = `Work out ${termsText(trace, terms)}`;
  const { toyCurve, options } = trace;
  const listing = (valueOf: (exponent: bigint) => Element): string => {
    const held = terms.map(
      (term) => `${nameText(trace, term)} is ${elementText(valueOf(term.exponent))}`,
    );
    return `Here ${[...new Set(held)].join(' and ')}.`;
  };
  if (residueAt(options.group, 0n)) {
    const { p } = options.group as Modp;
    const residueOf = (times: bigint): bigint => residueAt(options.group, times)!;
    const factors = terms.map(
      ({ factor, exponent: held }) =>
        `${residueOf(held)}${factor === 1n ? '' : `^${short(factor)}`}`,
    );
    return {
      prompt,
      given: listing(residueOf),
      answer: { kind: 'residue', residue: values.value as bigint, p },
      hint: `Work out ${factors.join('·')} modulo ${p}.`,
    };
  }
  if (!toyCurve || typeof values.value === 'bigint') {
    return { prompt, answer: { kind: 'multiple', exponent }, hint: `${start}.` };
  }
  const [chord, ...more] = chordsOf(toyCurve, working);
  const how = !chord
    ? 'That takes no slope'
    : `${more.length ? `That takes ${more.length + 1} slopes, and the first` : 'The slope'} is ${slopeText(toyCurve.group, chord)} modulo ${toyCurve.p}`;
  return {
    prompt,
    given: listing((times) => pointAt(toyCurve, times)),
    answer: { kind: 'point', point: values.value },
    hint: `${start}. ${how}.`,
  };
}
