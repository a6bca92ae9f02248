// Numbers and lists as the page writes them.

/** With a true minus sign. A longer number loses its middle. */
export function short(value: bigint | number, maxDigits = 16): string {
  const sign = value < 0 ? '−' : '';
  const digits = String(value).replace('-', '');
  if (digits.length <= maxDigits) return sign + digits;
  const kept = Math.max(2, Math.floor(maxDigits / 2) - 2);
  return `${sign}${digits.slice(0, kept)}…${digits.slice(-kept)}`;
}

/** In brackets if negative, to follow an operator. */
export function operand(value: number): string {
  return value < 0 ? `(${short(value)})` : short(value);
}

export function withSign(value: number): string {
  return value > 0 ? `+${value}` : short(value);
}

export function superscript(exponent: number | bigint): string {
  return String(exponent).replaceAll(/./g, (digit) => '⁰¹²³⁴⁵⁶⁷⁸⁹'[Number(digit)] ?? '⁻');
}

export function power(base: number, exponent: number): string {
  return `${base}${superscript(exponent)}`;
}

export function grouped(value: number): string {
  return Math.round(value).toLocaleString('en');
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${grouped(count)} ${count === 1 ? one : many}`;
}

export function significant(value: number): string {
  return value >= 1000 ? grouped(value) : String(Number(value.toPrecision(3)));
}

export function byteSize(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`;
  const isLarge = bytes >= 2 ** 20;
  return `${significant(bytes / 2 ** (isLarge ? 20 : 10))} ${isLarge ? 'MiB' : 'KiB'}`;
}

/** Rounded up, so that a table just over a budget does not seem to fit it. */
export function sizeNeeded(bytes: number): string {
  const [unit, name] = bytes >= 2 ** 20 ? [2 ** 20, 'MiB'] : [2 ** 10, 'KiB'];
  return `${Math.ceil((100 * bytes) / unit) / 100} ${name}`;
}

/** A long list loses its middle. */
export function listed(items: readonly (string | number)[], most = 8): string {
  return (items.length > most ? [...items.slice(0, most - 2), '…', items.at(-1)] : items).join(
    ', ',
  );
}

export function sentenceCase(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function parametersText({ name: _name, ...parameters }: { name: string }): string {
  return Object.entries(parameters)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name} = ${String(value)}`)
    .join(', ');
}

/** JSON with each bigint as a decimal string. */
export function toJson(value: unknown, indent?: number): string {
  const replace = (_: string, item: unknown) => (typeof item === 'bigint' ? String(item) : item);
  return JSON.stringify(value, replace, indent);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
