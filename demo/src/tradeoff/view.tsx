import { useMemo } from 'preact/hooks';
import type { MethodName } from 'splitbase/tables.js';
import { useJob } from '../jobs/use-job.js';
import { LOOKUPS } from '../common/lookups.js';
import { keysOf, Reader } from '../common/reader.js';
import { Link, useRoute } from '../common/route.js';
import { byteSize } from '../common/text.js';
import { controlAttributes, Field, optionsOf, SelectField, SetField } from '../ui/fields.js';
import { Heading, Notice, Panel } from '../ui/parts.js';
import { Candidates, shortRefusal } from './candidates.js';
import { Chart } from './chart.js';
import { PlannersChoice } from './choice.js';
import { findingOf } from './findings.js';
import { BUDGET_STEP, budgetAt, MAX_BUDGET, MIN_BUDGET, TABLE_GROUPS } from './groups.js';
import { MARKS, MethodLabel } from './marks.js';
import type { Series } from './planning.js';
import { OPENING, presetOf, Presets } from './presets.js';

const DEFAULTS = { ...OPENING, budget: '262144' };

function BudgetSlider({ reader, budget }: { reader: Reader; budget: number | undefined }) {
  const { update } = useRoute();
  const size = budget && byteSize(budget);
  return (
    <Field
      reader={reader}
      name="budget"
      isWide
      label={
        <>
          Memory budget: <b class="stored">{size}</b>
        </>
      }
    >
      <input
        {...controlAttributes({ reader, name: 'budget' })}
        type="range"
        min={Math.log2(MIN_BUDGET)}
        max={Math.log2(MAX_BUDGET)}
        step={BUDGET_STEP}
        value={Math.log2(budget ?? MIN_BUDGET)}
        aria-valuetext={size || undefined}
        onInput={({ currentTarget }) =>
          update({ budget: String(budgetAt(currentTarget.valueAsNumber)) })
        }
      />
    </Field>
  );
}

function Key({ shown, series }: { shown: MethodName[]; series: Series[] }) {
  return (
    <dl id="key">
      {shown.map((name) => {
        const refusal = series.find((line) => line.name === name)?.refusal;
        return (
          <div key={name}>
            <dt>
              <MethodLabel name={name} />
            </dt>
            <dd>{refusal ? `No line here. ${shortRefusal(refusal)}` : MARKS[name].idea}</dd>
          </div>
        );
      })}
    </dl>
  );
}

export function TradeoffView() {
  const reader = new Reader(useRoute().fields, DEFAULTS);
  const group = reader.choice('group', keysOf(TABLE_GROUPS));
  const lookups = reader.choice('lookups', keysOf(LOOKUPS));
  const budget = reader.integer('budget', MIN_BUDGET, MAX_BUDGET);
  const shown = reader.subset('show', keysOf(MARKS));
  const setting = group && lookups && { group, constantTime: lookups === 'scanned' };
  const swept = useJob('sweep', setting);
  const chosen = useJob('choose', setting && budget ? { setting, budget } : undefined);
  // An outdated output of another group or kind of lookup must not pass for this one's.
  const last = chosen.output?.setting;
  const isThisSetting = last?.group === group && last?.constantTime === setting?.constantTime;
  const choice = budget && isThisSetting && !chosen.error ? chosen.output : undefined;
  const series = swept.isCurrent ? swept.output! : [];
  const preset = presetOf(reader);
  const estimated = useMemo(() => {
    const samples = series.flatMap(({ name, points }) =>
      shown.includes(name) ? points.map((point) => ({ ...point, name })) : [],
    );
    return preset && !swept.isBusy ? findingOf(samples) : undefined;
  }, [series, preset, swept.isBusy]);
  const drawn = keysOf(MARKS).map((name) => ({ value: name, label: <MethodLabel name={name} /> }));

  return (
    <div class="stack" data-busy={swept.isBusy || chosen.isBusy}>
      <Heading title="How much memory buys how much speed?">
        Each point is a table of stored multiples: lower is smaller, and further left is faster.
        Cost is the estimated time, counted in multiplications modulo the prime. The{' '}
        <dfn>planner</dfn> is the part of splitbase that picks the fastest table within a budget.{' '}
        <Link to={{ view: 'learn', fields: { lesson: 'tables' } }}>Lessons 4 to 7</Link> explain the
        methods.
      </Heading>
      <Presets open={preset} estimated={estimated} />
      {(swept.error ?? chosen.error) && (
        <Notice>Planning failed: {swept.error ?? chosen.error}</Notice>
      )}
      <div class="tradeoff">
        <Panel id="inputs" title="Inputs">
          <div class="form">
            <SelectField
              reader={reader}
              name="group"
              label="Group"
              isWide
              options={optionsOf(TABLE_GROUPS)}
            />
            <SelectField
              reader={reader}
              name="lookups"
              label="Table lookups"
              isWide
              options={optionsOf(LOOKUPS)}
              hint={
                lookups === 'scanned'
                  ? 'Reads a whole row for each digit, to hide which entry it wants. Short rows pay, so each line ends where a larger table would be slower.'
                  : 'Reads only the entry that it wants. The address gives the digit away, so this suits public scalars only.'
              }
            />
            <BudgetSlider reader={reader} budget={budget} />
          </div>
        </Panel>
        <Panel
          id="chart"
          title="Storage against cost"
          aside="rings: each method's best; disc: the planner's choice"
        >
          <Chart
            series={series}
            shown={shown}
            budget={budget}
            choice={choice}
            star={estimated?.highlight}
          />
          <SetField reader={reader} name="show" label="Methods drawn" options={drawn} />
          <Key shown={shown} series={series} />
        </Panel>
        {choice && <PlannersChoice choice={choice} isStale={!chosen.isCurrent} />}
        {!choice && chosen.isBusy && <Notice>The planner is choosing a table…</Notice>}
      </div>
      {choice && <Candidates choice={choice} isStale={!chosen.isCurrent} />}
    </div>
  );
}
