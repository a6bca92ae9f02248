// The planner's choice for a budget, and the code that builds it.
import { byteSize, counted, parametersText, significant, sizeNeeded } from '../common/text.js';
import { CopyButton, Notice, Panel, Scroller } from '../ui/parts.js';
import { codeFor } from './groups.js';
import { titleOf } from './marks.js';
import type { Choice } from './planning.js';

function whyUnused({ setting, faster }: Choice): string {
  if (faster) return `the next faster table needs ${sizeNeeded(faster.bytes)}`;
  return setting.constantTime
    ? 'a larger table has longer rows, which would take more time to scan than they save'
    : 'no larger table on this chart is faster';
}

/** A stale choice is for the budget before this one, and stays only so that the page does not jump. */
export function PlannersChoice({ choice, isStale }: { choice: Choice; isStale: boolean }) {
  const { setting, budget, best } = choice;
  if (!best) {
    return <Notice>No table for this group fits in {byteSize(budget)}. Raise the budget.</Notice>;
  }
  const code = codeFor(setting, budget, best.method);
  const copy = (
    <span inert={isStale}>
      <CopyButton label="Copy code" text={() => code} />
    </span>
  );
  return (
    <Panel id="choice" title={`The planner's choice for ${byteSize(budget)}`} aside={copy}>
      <p>
        <mark>{titleOf(best.method.name)}</mark> with {parametersText(best.method)}:{' '}
        <b class="stored">{byteSize(best.bytes)}</b> in {counted(best.entries, 'entry', 'entries')},
        at a cost of {significant(best.cost)}.
        {best.bytes < 0.9 * budget &&
          ` It leaves ${byteSize(budget - best.bytes)} unused: ${whyUnused(choice)}.`}
      </p>
      {!setting.constantTime && (
        <p class="verdict bad">This code is not constant time. Never give it a secret.</p>
      )}
      <Scroller label="Code">
        <pre>
          <code>{code}</code>
        </pre>
      </Scroller>
    </Panel>
  );
}
