// The inputs of the Step through view.
import { useRef } from 'preact/hooks';
import type { Parameter } from 'splitbase/lab.js';
import type { Changes } from '../common/link.js';
import { LOOKUPS } from '../common/lookups.js';
import { bitLength, randomOfBits } from '../common/numbers.js';
import type { Reader } from '../common/reader.js';
import { RouteContext, useRoute } from '../common/route.js';
import { counted, short } from '../common/text.js';
import { optionsOf, SelectField, SetField, TextField } from '../ui/fields.js';
import { Panel, Raised } from '../ui/parts.js';
import { Tex } from '../ui/tex.js';
import { groupFieldNames, GROUPS, isNamedCurve, readNumber } from './model/groups.js';
import { startStepping } from './player.js';
import {
  activeParameters,
  COORDINATES,
  hasCoordinates,
  METHODS,
  needsModulus,
  type Request,
} from './model/request.js';
import { termsOf } from './model/terms.js';
import type { Trace } from './model/trace.js';

const METHOD_OPTIONS = METHODS.map(({ name, title, base }) => ({
  value: name,
  label: title,
  heading: base === 'fixed' ? 'Fixed base: a stored table' : 'Variable base: no table',
}));
const GROUP_OPTIONS = optionsOf(GROUPS).map((option) => ({
  ...option,
  heading: isNamedCurve(option.value) ? 'Full size' : 'Small enough to follow',
}));
const GROUP_LABELS: Readonly<Record<string, string>> = {
  p: 'Modulus p',
  g: 'Base g',
  x: 'x of P',
  y: 'y of P',
};

// The lab's names for its choices, where they are too terse for a newcomer.
const CHOICE_LABELS: Readonly<Record<string, string>> = {
  naf: 'non-adjacent form (NAF)',
  jsf: 'joint sparse form (JSF)',
  window: 'NAF in windows of four',
  base4: 'base 4: NAF, in twos',
  base8: 'base 8: JSF, in threes',
  padded: 'padded to a fixed length',
  paper: 'as in the paper',
  unsigned: 'unsigned: always subtract 1',
  min: 'min: leave the least',
  max_nb_div: 'max_nb_div: most divisors',
  approx: 'approx: estimate min',
  min2: 'min2: look two terms ahead',
  rnd: 'rnd: toss a coin',
};

function ParameterField({ reader, parameter }: { reader: Reader; parameter: Parameter }) {
  const { name, label } = parameter;
  const common = { reader, name, label, isWide: parameter.type !== 'integer' || label.length > 20 };
  const named = (values: readonly (string | number)[]) =>
    values.map((value) => ({ value: String(value), label: CHOICE_LABELS[value] ?? String(value) }));
  switch (parameter.type) {
    case 'integer': {
      const isSymbol = !label.toLowerCase().includes(name) || name.length <= 2;
      const text = isSymbol ? (
        <>
          <i>{name}</i>: {label}
        </>
      ) : (
        label
      );
      const placeholder = parameter.default === undefined ? 'automatic' : undefined;
      return <TextField {...common} label={text} placeholder={placeholder} />;
    }
    case 'boolean':
      return <SelectField {...common} options={optionsOf({ false: 'No', true: 'Yes' })} />;
    case 'choice':
      return <SelectField {...common} options={named(parameter.choices)} />;
    case 'set':
      return <SetField {...common} options={named(parameter.choices)} />;
  }
}

/** Methods share names such as R, and groups p, so each choice keeps its own values for its return. */
function useSwitch(request: Request, name: string, owned: readonly string[]) {
  const { fields, update } = useRoute();
  const kept = useRef(new Map<string, Changes>());
  return (choice: string): void => {
    kept.current.set(
      request.reader.text(name),
      Object.fromEntries(owned.map((key) => [key, fields[key]])),
    );
    const cleared = Object.fromEntries(owned.map((key) => [key, undefined]));
    update({ ...cleared, ...kept.current.get(choice), [name]: choice });
  };
}

/** The order is found while the link has no n, so emptying the box removes it. */
function OrderField({ request, trace }: FormProps) {
  const { fields, update } = useRoute();
  const group = trace?.options.group;
  const order = typeof group === 'object' ? group.order : undefined;
  const known = order ? `found: ${short(order, 8)}` : trace ? 'unknown' : '';
  return (
    <TextField
      reader={request.reader}
      name="n"
      label="Order n"
      placeholder={needsModulus(request) ? 'automatic' : known}
      onType={(text) => update({ n: text || undefined })}
      action={
        fields.n !== undefined && (
          <button type="button" id="find-order" onClick={() => update({ n: undefined })}>
            Find
          </button>
        )
      }
    />
  );
}

function GroupField({ reader, name }: { reader: Reader; name: string }) {
  const [typed, read] = [reader.bigint(name), readNumber(reader, name)];
  const hint = typed !== read && `${short(typed!)} ≡ ${short(read!)} modulo p`;
  const label = GROUP_LABELS[name] ?? `Coefficient ${name}`;
  return (
    <TextField
      reader={reader}
      name={name}
      label={label}
      hint={hint}
      isWide={name === 'p' && reader.text('group') !== 'modp'}
    />
  );
}

interface FormProps {
  request: Request;
  /** Left out while an input is wrong. */
  trace: Trace | undefined;
}

/** An edit makes another run, whose steps are not the old one's, so it starts over. */
export function Form(props: FormProps) {
  const route = useRoute();
  function update(changes: Changes): void {
    const keepsSteps = 'lookups' in changes || 'coordinates' in changes;
    const staysAtEnd = route.fields.step === 'end' && route.fields.practice !== 'on';
    route.update(keepsSteps || staysAtEnd ? changes : { ...changes, step: undefined });
  }
  return (
    <RouteContext.Provider value={{ ...route, update }}>
      <Inputs {...props} />
    </RouteContext.Provider>
  );
}

const nafLength = (scalar: bigint): number => bitLength((3n * scalar) >> 1n);

/** Enter ends the typing, and hands the keys back to the player. */
function leaveOnEnter(event: KeyboardEvent): void {
  if (event.key !== 'Enter' || !(event.target as Element).matches('input[type=text]')) return;
  event.preventDefault();
  startStepping();
}

function Inputs({ request, trace }: FormProps) {
  const { update } = useRoute();
  const width = trace?.bits;
  const isNaf = trace && termsOf(trace.method).includes('NAF');
  const { reader, description, groupName, scalar } = request;
  const groupFields = needsModulus(request) ? ['n'] : groupName ? groupFieldNames(groupName) : [];
  const parameterNames = description?.parameters.map(({ name }) => name) ?? [];
  const switchMethod = useSwitch(request, 'method', parameterNames);
  const switchGroup = useSwitch(request, 'group', [...new Set([...groupFields, 'n'])]);
  const equation = groupName && GROUPS[groupName].equation;

  function randomise(): void {
    const bits = width ?? 20;
    const random = randomOfBits(bits);
    update({ k: bits > 64 ? `0x${random.toString(16)}` : String(random) });
  }

  return (
    <Panel id="inputs" title="Inputs">
      <div class="form" onKeyDown={leaveOnEnter}>
        <SelectField
          reader={reader}
          name="method"
          label="Method"
          isWide
          options={METHOD_OPTIONS}
          onChoose={switchMethod}
          hint={
            description && <Raised>{description.summary.replace('group.order', 'order n')}</Raised>
          }
        />
        {description &&
          activeParameters(reader, description).map((parameter) => (
            <ParameterField key={parameter.name} reader={reader} parameter={parameter} />
          ))}
        <TextField
          reader={reader}
          name="k"
          label={
            <>
              Scalar <i>k</i>
            </>
          }
          isWide
          action={
            <button type="button" id="random" onClick={randomise}>
              Random
            </button>
          }
          hint={
            scalar !== undefined &&
            `${short(scalar)} has ${counted(bitLength(scalar), 'bit')}${isNaf ? `, and its NAF ${counted(nafLength(scalar), 'digit')}` : ''}. Decimal, 0x hex or 0b binary.`
          }
        />
        <SelectField
          reader={reader}
          name="group"
          label="Group"
          isWide
          options={GROUP_OPTIONS}
          onChoose={switchGroup}
          hint={equation && <Tex>{`${equation} \\pmod p`}</Tex>}
        />
        {groupFields.map((name) =>
          name === 'n' ? (
            <OrderField key={name} request={request} trace={trace} />
          ) : (
            <GroupField key={name} reader={reader} name={name} />
          ),
        )}
        <TextField
          reader={reader}
          name="bits"
          label="Width in bits"
          placeholder={width ? `auto: ${width}` : 'automatic'}
        />
        {hasCoordinates(request) && (
          <SelectField
            reader={reader}
            name="coordinates"
            label="Coordinates"
            options={optionsOf(COORDINATES)}
          />
        )}
        {description?.hasConstantTimeForm && (
          <SelectField
            reader={reader}
            name="lookups"
            label="Table lookups"
            isWide
            options={optionsOf(LOOKUPS)}
          />
        )}
      </div>
    </Panel>
  );
}
