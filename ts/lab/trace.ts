// Turns the module's records into steps.
import type { Method } from './model/catalogue.js';
import { lineNumbers } from './pseudocode.js';
import type { TraceRecord } from './bridge/records.js';
import { draft, type Phase, type Readers, type Step } from './model/step.js';

const COMMON_READERS: Readers = {
  DIGIT: ({ integers: [i, digit] }) =>
    draft('recoding', 'digit', { i, digit }, { term: BigInt(digit) << BigInt(i) }),
  RESULT: ({ element }) => draft('recombination', 'result', { value: element() }),
};

export function toSteps(records: readonly TraceRecord[], readers: Readers, method: Method): Step[] {
  const lines = lineNumbers(method);
  const sums = new Map<Phase, bigint>();
  const steps: Step[] = [];
  for (const { name, payload, operations, cost } of records) {
    const drafted = (readers[name] ?? COMMON_READERS[name]!)(payload);
    if (!drafted) continue;
    const { phase, event, values, touched, term } = drafted;
    const line = lines.get('cause' in values ? `${event} ${values.cause}` : event)!;
    const step = { phase, event, line, values, touched, operations, cost } as Step;
    if (term !== undefined) {
      step.term = term;
      sums.set(phase, (step.sum = (sums.get(phase) ?? 0n) + term));
    }
    steps.push(step);
  }
  return steps;
}
