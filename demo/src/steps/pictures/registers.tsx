// The few variables of a left-to-right method.
import { Panel } from '../../ui/parts.js';
import { all, is, last, type Moment } from '../model/moment.js';
import { multipleText } from '../model/values.js';
import { Boxes, pageAround, PageNote, type Box } from './parts.js';
import { register } from './register.js';

const MULTIPLES_SHOWN = 12;

function sumsOf(moment: Moment): Box[] {
  const { trace, done } = moment;
  if (trace.method.name === 'ladder') {
    const writes = all(done, 'rung-add', 'rung-double');
    return [0, 1].map((rung) =>
      register(
        moment,
        `R[${rung}]`,
        'sum',
        writes.findLast(({ values }) => values.rung === rung),
        rung,
      ),
    );
  }
  if (trace.method.name !== 'always-multiply') {
    return [register(moment, 'R', 'sum', last(done, 'double', 'multidouble', 'add'))];
  }
  const writes = all(done, 'double', 'accumulate');
  const isDummy = ({ values }: (typeof writes)[number]): boolean =>
    'dummy' in values && values.dummy;
  return [
    { ...register(moment, 'R[0]', 'sum', writes.findLast(isDummy)), isDummy: true },
    register(
      moment,
      'R[1]',
      'sum',
      writes.findLast((write) => !isDummy(write)),
    ),
  ];
}

export function Registers(moment: Moment) {
  const { trace, done, step } = moment;
  const multiples = all(trace.steps, 'multiple').map(({ values }) => values.multiple);
  const computed = all(done, 'multiple').length;
  const touched = step?.touched.find((access) => access.kind === 'multiple')?.multiple;
  const page = pageAround(
    Math.max(0, multiples.indexOf(touched ?? 0)),
    multiples.length,
    MULTIPLES_SHOWN,
  );
  const stored = page.map((i): Box => ({
    name: `for d = ${multiples[i]}`.replace('-', '−'),
    role: 'stored',
    text: i < computed ? multipleText(trace, multiples[i]!) : '·',
    isEmpty: i >= computed,
    isNow: is(step, 'multiple', 'add') && multiples[i] === touched,
  }));
  return (
    <Panel id="registers" title={trace.method.name === 'ladder' ? 'The two rungs' : 'Running sum'}>
      <div class="flow">
        {stored.length > 0 && (
          <>
            <Boxes label="Stored multiples" boxes={stored} />
            <span class="arrow" aria-hidden="true">
              →
            </span>
          </>
        )}
        <Boxes label="Sums" boxes={sumsOf(moment)} />
      </div>
      <PageNote noun="multiples" page={page} count={multiples.length} />
    </Panel>
  );
}
