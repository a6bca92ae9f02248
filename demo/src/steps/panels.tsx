// The panels that every method has: pseudocode, the running check, and the cost.
import { useMemo } from 'preact/hooks';
import { type Counts, type FieldCounts, type Operation } from 'splitbase/lab.js';
import { counted, grouped, sentenceCase, short, toJson } from '../common/text.js';
import { OperationBars } from '../ui/operations.js';
import { Fold, Panel, Scroller, Verdict } from '../ui/parts.js';
import { checkDigits } from './model/check.js';
import type { Moment } from './model/moment.js';
import { Code, IdentityNote } from './pictures/reference.js';
import { describeMethod } from './model/request.js';
import { tally } from './rows.js';
import type { Trace } from './model/trace.js';
import { elementText, isModp, isSymbolic, multipleText } from './model/values.js';

export function Pseudocode({ trace, step }: Moment) {
  const { source } = describeMethod(trace.method.name)!;
  return (
    <Panel
      id="pseudocode"
      title="Algorithm"
      aside={source === 'baseline' ? 'a standard method' : source}
    >
      <Scroller label="The algorithm's lines">
        <Code trace={trace} now={step?.line} />
        <IdentityNote trace={trace} />
      </Scroller>
    </Panel>
  );
}

const baselineName = (trace: Trace): string =>
  isModp(trace) ? 'square-and-multiply' : 'double-and-add';

function sumText(terms: readonly bigint[]): string {
  const shown = terms.filter(Boolean).map((term) => short(term, 12));
  const parts = shown.length > 5 ? ['…', ...shown.slice(-4)] : shown;
  return parts.join(' + ').replaceAll('+ −', '− ');
}

export function FinalResult({ trace }: Moment) {
  const { result, baseline } = trace;
  const text = isSymbolic(trace)
    ? multipleText(trace, result as bigint, Infinity)
    : elementText(result, Infinity);
  const agrees = toJson(result) === toJson(baseline.result);
  return (
    <p class="panel outcome">
      Final result:{' '}
      <b id="result" class={text.length > 40 ? 'sum long' : 'sum'}>
        {text}
      </b>{' '}
      <Verdict isGood={agrees}>
        {baselineName(trace)} {agrees ? 'agrees' : 'disagrees'}
      </Verdict>
    </p>
  );
}

export function RunningCheck(moment: Moment) {
  const { trace } = moment;
  const { terms, found, toCome, holds } = checkDigits(moment);
  const { modulus } = trace;
  const verdict = (
    <Verdict isGood={holds}>
      {holds ? 'The digits add up to k' : 'The digits miss k'}
      {modulus ? ' modulo n' : ''}
    </Verdict>
  );
  return (
    <Fold id="check" title="Running check" aside={verdict}>
      <dl class="equation">
        <div>
          <dt>digits so far</dt>
          <dd id="check-found" class="digit">
            {short(found, 12)}
          </dd>
        </div>
        <div data-sign="+">
          <dt>still to come</dt>
          <dd id="check-to-come">{short(toCome, 12)}</dd>
        </div>
        <div data-sign={modulus ? '≡' : '='}>
          <dt>k</dt>
          <dd class="digit">{short(trace.options.scalar, 12)}</dd>
        </div>
      </dl>
      <p class="caption outcome">
        {terms.some(Boolean) ? `So far: ${sumText(terms)}` : 'No digit has added anything yet.'}
      </p>
    </Fold>
  );
}

const OPERATION_LABELS: Readonly<Record<Operation, string>> = {
  add: 'Additions',
  double: 'Doublings',
  multidouble: 'Multidoublings',
  triple: 'Triplings',
  quintuple: 'Multiplications by 5',
  septuple: 'Multiplications by 7',
  undecuple: 'Multiplications by 11',
  invert: 'Inverses',
};
const FIELD_LABELS: Readonly<Record<keyof FieldCounts, string>> = {
  M: 'Field multiplications',
  S: 'Field squarings',
  I: 'Field inversions',
};

function baselineCount({ additions, doublings }: Counts, operation: string): number {
  return operation === 'add' ? additions : operation === 'double' ? doublings : 0;
}

export function Cost({ trace, done, step }: Moment) {
  const { steps, counts, baseline, table } = trace;
  const operations = useMemo(() => steps.flatMap((item) => item.operations), [steps]);
  const spent = done.reduce((sum, item) => sum + item.operations.length, 0);
  const [soFar, inAll] = [tally(operations.slice(0, spent)), tally(operations)];
  const rows = [
    ...Object.entries(OPERATION_LABELS).map(([name, label]) => ({
      label,
      numbers: [
        soFar.get(name as Operation) ?? 0,
        inAll.get(name as Operation) ?? 0,
        baselineCount(baseline.counts, name),
      ],
    })),
    ...(['M', 'S', 'I'] as const).map((key) => ({
      label: FIELD_LABELS[key],
      numbers: [
        done.reduce((sum, { cost }) => sum + cost[key], 0),
        counts[key],
        baseline.counts[key],
      ],
    })),
    {
      label: 'Stored entries',
      numbers: [table?.layout.entries ?? 0, table?.layout.entries ?? 0, 0],
    },
  ].filter(({ numbers }) => numbers.some(Boolean));
  const isJacobian = trace.toyCurve && trace.options.coordinates === 'jacobian';
  const firstOfStep = spent - (step?.operations.length ?? 0);

  return (
    <Fold id="cost" title="Cost" aside={`${spent} of ${counted(operations.length, 'operation')}`}>
      <OperationBars
        label={`${spent} of ${counted(operations.length, 'group operation')} done`}
        operations={operations}
        length={Math.max(32, operations.length)}
        classOf={(index) => (index >= spent ? 'ahead' : index >= firstOfStep ? 'now' : 'past')}
      />
      <p class="caption">
        A tall bar is an addition, and a short one a doubling.
        {isJacobian &&
          ' Jacobian coordinates put off every inverse until the end; affine ones take one for each slope, as the working by hand does.'}
      </p>
      <Scroller label="Operation counts">
        <table class="sheet numbers">
          <thead>
            <tr>
              {['Count', 'So far', 'In all', sentenceCase(baselineName(trace))].map((heading) => (
                <th scope="col">{heading}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ label, numbers }) => (
              <tr key={label}>
                <th scope="row">{label}</th>
                {numbers.map((number) => (
                  <td>{grouped(number)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
    </Fold>
  );
}
