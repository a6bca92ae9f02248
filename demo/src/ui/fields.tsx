// Form controls. Each shows one field of the link, with its message beside it.
import type { ComponentChildren } from 'preact';
import type { Reader } from '../common/reader.js';
import { useRoute } from '../common/route.js';

export interface FieldProps {
  reader: Reader;
  name: string;
  label: ComponentChildren;
  hint?: ComponentChildren;
  isWide?: boolean;
}

export interface Option {
  value: string;
  label: string;
  heading?: string;
}

export function controlAttributes({ reader, name }: Pick<FieldProps, 'reader' | 'name'>) {
  return {
    id: `field-${name}`,
    'aria-invalid': reader.errors.has(name),
    'aria-describedby': `message-${name}`,
  };
}

export function Message({ reader, name, hint }: Omit<FieldProps, 'label'>) {
  const error = reader.errors.get(name);
  return (
    <div id={`message-${name}`} class="message">
      {error ? <span role="alert">{error}</span> : hint}
    </div>
  );
}

export function Field(props: FieldProps & { children: ComponentChildren }) {
  return (
    <div class={props.isWide ? 'field wide' : 'field'}>
      <label for={`field-${props.name}`}>{props.label}</label>
      <div class="control">{props.children}</div>
      <Message {...props} />
    </div>
  );
}

export function TextField(
  props: FieldProps & {
    placeholder?: string;
    action?: ComponentChildren;
    onType?: (text: string) => void;
  },
) {
  const { update } = useRoute();
  const { onType = (text) => update({ [props.name]: text }) } = props;
  return (
    <Field {...props}>
      <input
        {...controlAttributes(props)}
        type="text"
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        placeholder={props.placeholder}
        value={props.reader.text(props.name)}
        onInput={({ currentTarget }) => onType(currentTarget.value)}
      />
      {props.action}
    </Field>
  );
}

export function optionsOf(labels: Readonly<Record<string, string | { label: string }>>): Option[] {
  return Object.entries(labels).map(([value, item]) => ({
    value,
    label: typeof item === 'string' ? item : item.label,
  }));
}

type SelectProps = FieldProps & { options: readonly Option[]; onChoose?: (value: string) => void };

export function SelectField(props: SelectProps) {
  const { update } = useRoute();
  const { options, onChoose = (value) => update({ [props.name]: value }) } = props;
  const text = props.reader.text(props.name);
  const under = (heading: string | undefined) =>
    options
      .filter((option) => option.heading === heading)
      .map(({ value, label }) => (
        <option key={value} value={value}>
          {label}
        </option>
      ));
  return (
    <Field {...props}>
      <select
        {...controlAttributes(props)}
        value={text}
        onChange={({ currentTarget }) => onChoose(currentTarget.value)}
      >
        {!options.some(({ value }) => value === text) && (
          <option value={text}>{text.slice(0, 40)}</option>
        )}
        {[...new Set(options.map(({ heading }) => heading))].map((heading) =>
          heading ? <optgroup label={heading}>{under(heading)}</optgroup> : under(undefined),
        )}
      </select>
    </Field>
  );
}

interface SwitchProps extends FieldProps {
  /** The field's text while the switch is on. Off, it leaves the link. */
  on: string;
  onSwitch?: (isOn: boolean) => void;
}

export function SwitchField(props: SwitchProps) {
  const { update } = useRoute();
  const { reader, name, on, onSwitch } = props;
  return (
    <div class="checks">
      <label>
        <input
          {...controlAttributes(props)}
          type="checkbox"
          role="switch"
          checked={reader.text(name) === on}
          onChange={({ currentTarget: { checked } }) => {
            update({ [name]: checked ? on : undefined });
            onSwitch?.(checked);
          }}
        />
        {props.label}
      </label>
      <Message {...props} />
    </div>
  );
}

interface SetProps extends FieldProps {
  options: readonly { value: string; label: ComponentChildren }[];
}

/** Check boxes over a comma-separated field. */
export function SetField(props: SetProps) {
  const { update } = useRoute();
  const { reader, name, options } = props;
  const chosen = reader.text(name).split(',');
  function toggle(toggled: string): void {
    const values = options.map(({ value }) => value);
    update({ [name]: values.filter((v) => chosen.includes(v) !== (v === toggled)).join(',') });
  }
  return (
    <fieldset class="field wide" id={`field-${name}`} aria-describedby={`message-${name}`}>
      <legend>{props.label}</legend>
      <div class="checks">
        {options.map(({ value, label }) => (
          <label key={value}>
            <input
              type="checkbox"
              value={value}
              checked={chosen.includes(value)}
              onChange={() => toggle(value)}
            />
            {label}
          </label>
        ))}
      </div>
      <Message {...props} />
    </fieldset>
  );
}
