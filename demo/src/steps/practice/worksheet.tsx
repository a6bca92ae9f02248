// The worksheet's settings, and its pages: the problems, and then the answer key.
import { useEffect, useRef } from 'preact/hooks';
import { useJob } from '../../jobs/use-job.js';
import { changed } from '../../common/link.js';
import { Reader } from '../../common/reader.js';
import { useRoute } from '../../common/route.js';
import { counted } from '../../common/text.js';
import { TextField } from '../../ui/fields.js';
import { Notice, Panel, Raised } from '../../ui/parts.js';
import { Tex } from '../../ui/tex.js';
import { settingOf } from '../model/setting.js';
import { GROUPS, nameOf } from '../model/groups.js';
import { Code, Facts, IdentityNote, Terms } from '../pictures/reference.js';
import { ChordRules } from '../pictures/slopes.js';
import { isModp } from '../model/values.js';
import type { SheetProblem } from './sheet.js';

const DEFAULTS = { problems: '2', size: '8' };
const MAX_SEED = 999_999_999;

function Problems({ problems, seed }: { problems: SheetProblem[]; seed: number }) {
  const { trace } = problems[0]!;
  const [method, group] = settingOf(trace);
  const { equation } = GROUPS[nameOf(trace.options.group)];
  const goal = isModp(trace) ? 'g^k' : 'kP';
  return (
    <section id="sheet-problems">
      <h2>
        Worksheet {seed}: {method}
      </h2>
      <p>
        Name: <span class="blank" />
      </p>
      <p id="sheet-group">
        {group}. The width is {counted(trace.bits, 'bit')}. A variable that has not been set is{' '}
        {isModp(trace) ? '1' : 'O'}. Steps that change nothing are left out.
      </p>
      {equation && <Tex>{`${equation} \\pmod p`}</Tex>}
      {trace.toyCurve && <ChordRules curve={trace.toyCurve.group} />}
      <div class="reference">
        <div>
          <Code trace={trace} />
          <IdentityNote trace={trace} />
        </div>
        <Terms trace={trace} />
      </div>
      <Facts trace={trace} />
      {problems.map(({ trace: { options }, items }, i) => (
        <>
          <h3>
            Problem {i + 1}: find <Raised>{goal}</Raised> for k = {String(options.scalar)}
          </h3>
          <ol class="items">
            {items.map(({ prompt, form }) => (
              <li>
                <Raised>{prompt}</Raised>
                {form && (
                  <span class="blank">
                    <Raised>{form}</Raised>
                  </span>
                )}
              </li>
            ))}
          </ol>
        </>
      ))}
    </section>
  );
}

function Key({ problems, seed }: { problems: SheetProblem[]; seed: number }) {
  return (
    <section id="sheet-key">
      <h2>Answer key to worksheet {seed}</h2>
      {problems.map(({ trace, items, result }, i) => (
        <>
          <h3>
            Problem {i + 1}: k = {String(trace.options.scalar)} gives {result}
          </h3>
          <ol class="items">
            {items.map(({ answer = 'given' }) => (
              <li>{answer}</li>
            ))}
          </ol>
        </>
      ))}
    </section>
  );
}

export function Pages(props: { problems: SheetProblem[]; seed: number }) {
  return (
    <article id="worksheet" class="panel">
      <Problems {...props} />
      <Key {...props} />
    </article>
  );
}

export function Worksheet({ onClose }: { onClose: () => void }) {
  const { fields, update } = useRoute();
  const reader = new Reader(fields, DEFAULTS);
  const seed = reader.integer('sheet', 0, MAX_SEED);
  const problems = reader.integer('problems', 1, 10);
  const bits = reader.integer('size', 5, 24);
  const setting = changed(fields, { k: undefined, step: undefined });
  const isValid = seed !== undefined && problems && bits;
  const job = useJob('makeSheet', isValid ? { fields: setting, seed, problems, bits } : undefined);
  const sheet = job.isCurrent ? job.output : undefined;
  const printButton = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    // The button that opened the sheet has gone, and the focus with it.
    if (document.activeElement === document.body) printButton.current?.focus();
  }, []);

  return (
    <>
      <Panel id="sheet-settings" title="Worksheet" aside="The same seed gives the same sheet.">
        <div class="form row" data-busy={job.isBusy}>
          <TextField reader={reader} name="sheet" label="Seed" />
          <TextField reader={reader} name="problems" label="Problems" />
          <TextField reader={reader} name="size" label="Bits in each k" />
          <button
            type="button"
            id="another-sheet"
            onClick={() => update({ sheet: String(((seed ?? 0) + 1) % MAX_SEED) })}
          >
            Another
          </button>
          <button
            ref={printButton}
            type="button"
            id="print"
            class="primary"
            aria-disabled={!sheet}
            onClick={() => sheet && print()}
          >
            Print
          </button>
          <button type="button" id="close-sheet" onClick={onClose}>
            Back to the steps
          </button>
        </div>
        <p class="caption">The answer key starts on a page of its own.</p>
      </Panel>
      {job.error && <Notice>No worksheet can be made with these inputs. {job.error}</Notice>}
      {sheet && <Pages problems={sheet} seed={seed!} />}
    </>
  );
}
