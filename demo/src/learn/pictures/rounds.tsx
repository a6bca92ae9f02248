// Double-and-add as a table, with a column for each digit.
import type { TraceStep } from '../../steps/model/trace.js';
import { multiple } from '../model/lesson.js';
import { multipleAt, type Round } from '../model/readings.js';
import { Sheet, upTo } from './charts.js';

interface Props {
  rounds: Round[];
  /** The round whose result is asked for. */
  asked?: number;
  isRevealed?: boolean;
  labels?: [digit: string, doubled: string, ended: string];
  write?: (step: TraceStep) => string;
}

export function Rounds({
  rounds,
  asked,
  isRevealed = true,
  labels = ['bit', 'doubled', 'running sum'],
  write = (step) => multiple(multipleAt(step)),
}: Props) {
  const doubled = rounds.map((round) => round.doubled && write(round.doubled));
  const ended = rounds.map((round) => write(round.ended));
  return (
    <Sheet
      caption="Work down each column, from left to right."
      corner="weight"
      headings={rounds.map(({ position }) => 2 ** position)}
      now={asked}
      rows={[
        { label: labels[0], role: 'digit', cells: rounds.map(({ digit }) => digit) },
        { label: labels[1], cells: upTo(asked ?? 0, isRevealed, doubled, '') },
        { label: labels[2], role: 'sum', cells: upTo(asked ?? 0, isRevealed, ended) },
      ]}
    />
  );
}
