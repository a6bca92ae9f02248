// Each step as a sentence and as a formula.
import type { StepEvent } from 'splitbase/lab.js';
import { sentenceCase } from '../../common/text.js';
import type { Trace, TraceStep } from '../model/trace.js';
import { coverNarrators, digitNarrators, splitNarrators, tableNarrators } from './fixed.js';
import {
  chainNarrators,
  gatheringNarrators,
  leftToRightNarrators,
  rightToLeftNarrators,
} from './variable.js';
import { asDigit, asSum, say, Voice } from './voice.js';
import type { Narration, Narrators, Notation, Phrase, Telling } from './voice.js';

const narrators: Narrators<StepEvent> = {
  ...digitNarrators,
  ...splitNarrators,
  ...coverNarrators,
  ...tableNarrators,
  ...leftToRightNarrators,
  ...rightToLeftNarrators,
  ...gatheringNarrators,
  ...chainNarrators,
  result: (_, voice) => ({
    sentence: say`Done: for k = ${asDigit(voice.trace.options.scalar)}, the result is ${asSum(voice.value)}.`,
    formula: voice.equals(voice.times('k', voice.base)),
  }),
};

export function narrate(trace: Trace, index: number, notation: Notation = 'multiples'): Narration {
  const voice = new Voice(trace, index, notation);
  const { event, values } = voice.step;
  const narrator = narrators[event] as (values: TraceStep['values'], voice: Voice) => Telling;
  const told = narrator(values, voice);
  const [start = '', ...rest] = Array.isArray(told) ? told : told.sentence;
  const { formula } = Array.isArray(told) ? voice : told;
  return { sentence: [typeof start === 'string' ? sentenceCase(start) : start, ...rest], formula };
}

export function plainText(sentence: readonly Phrase[]): string {
  return sentence.map((phrase) => (typeof phrase === 'string' ? phrase : phrase.text)).join('');
}
