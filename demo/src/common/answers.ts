// Reads a student's answer as people write it, for the lessons and for Practice alike.
import { parseInteger, withPlainSigns } from './numbers.js';

/** The kind of answer that a question asks for. */
export type Wanted = {
  /** The question's own, so that "mod" with another number is noticed. */
  modulus?: bigint;
} & (
  | { kind: 'numbers'; names: readonly string[] }
  /** Each of these is read as one number: the bits' value, the k of kP, or the k of g^k. */
  | { kind: 'binary' | 'multiple' | 'power' }
  /** It is read as x and y, and the identity as no numbers at all. */
  | { kind: 'point' }
);

const MAX_LENGTH = 4000;
const MODULUS = /[([]?\s*(?:(?<!\p{L})mod(?:ulo)?|%)\s*(\d+|\p{L}(?!\p{L}))(?:\s*[)\]])?/giu;
const EQUALS = /[=≡←→]|\bis\b/;
const LABEL = /[\p{L}±][\p{L}\d_]*\s*[=≡:]/gu;
const IDENTITY = /^(?:o|∞|inf(?:inity)?|(?:the )?(?:identity|point at infinity))$/i;
const MULTIPLE = /^([-+]?)\s*(?:(.*\d[)\]]?)\s*·?\s*p|p(?:\s*·\s*(.+))?)$/i;
const UNWORKED = /[\dP][\s)]*[-+·^/÷][\s(-]*[\dP]/;
const POWER = /^g\s*(?:\^?\s*([-+({\d].*))?$/i;

function normalised(typed: string): string {
  const raised = typed.replaceAll(/[⁰¹²³⁴-⁹⁻]+/g, '^$&').replace(/(?<=[01])₂/, '');
  return withPlainSigns(raised.normalize('NFKC'))
    .replaceAll('**', '^')
    .replaceAll(/[×*⋅∙•]|(?<=\d)\s*x\s*(?=p\b)/gi, '·')
    .replaceAll(/\b(?:minus|negative)\b/gi, '-')
    .replace(/[.。!?]\s*$/, '');
}

function withoutModulus(text: string, modulus: bigint | undefined): string {
  return text.replaceAll(MODULUS, (_, named: string) => {
    if (!modulus || !/^\d/.test(named) || BigInt(named) === modulus) return ' ';
    throw new RangeError(`This question is modulo ${modulus}, not ${named}.`);
  });
}

function wantedText(wanted: Wanted): string {
  switch (wanted.kind) {
    case 'numbers': {
      const { names } = wanted;
      if (names.length > 1) return `${names.length} numbers: ${names.join(', ')}`;
      return `one whole number${names[0] ? `: ${names[0]}` : ''}`;
    }
    case 'binary':
      return 'a number in binary, such as 1011';
    case 'multiple':
      return 'a multiple of P, such as 5P';
    case 'power':
      return 'a power of g, such as g⁵';
    case 'point':
      return 'a point, with both x and y';
  }
}

function wrongKind(given: string, wanted: Wanted): RangeError {
  return new RangeError(`That is ${given}. The question asks for ${wantedText(wanted)}.`);
}

const withoutBrackets = (text: string): string => text.replaceAll(/[()[\]{}]/g, ' ').trim();

/** A number with its name or its unit, as in "bucket 3", "Y[3]", "5 doublings" or "−7·d". */
function readNumber(text: string): bigint {
  const bare = withoutBrackets(text)
    .replace(/^(?:\p{L}+[\s:]+|Y_?)+/u, '')
    .replace(/(?<=\d)(?:\s+\p{L}+)+$/u, '');
  return parseInteger(
    /0x/i.test(bare) ? bare : bare.replace(/(?<=\d)\s*·?\s*(?:d|\p{L}{3,})$/u, ''),
  );
}

/** The separate numbers in a text. "8,160" and "8 160" are one, unless several are wanted. */
function itemsOf(text: string, count: number): string[] {
  const bare = withoutBrackets(text).replaceAll(/([-+])\s+/g, '$1');
  const isThousands = /^\D*\d{1,3}(?:[, ]\d{3})+\D*$/.test(bare) && !text.includes('(');
  if (count === 1 && (isThousands || /0[xb]/i.test(bare))) return [bare];
  return bare.split(/[\s,;]+/).filter((item) => /\d/.test(item));
}

function readNumbers(text: string, count: number, wanted: Wanted): bigint[] {
  const items = itemsOf(text, count);
  if (!items.length) {
    throw new RangeError(`Type ${wantedText(wanted)}${/\p{L}/u.test(text) ? ', in digits' : ''}.`);
  }
  if (UNWORKED.test(count > 1 ? items.join(',') : text)) {
    throw wrongKind(/[/÷]/.test(text) ? 'a division to work out' : 'a sum to work out', wanted);
  }
  if (items.length === count) return count === 1 ? [readNumber(text)] : items.map(readNumber);
  if (items.length === 2 && /^[([]/.test(text)) throw wrongKind('a point', wanted);
  throw wrongKind(items.length > 1 ? `${items.length} numbers` : 'one number', wanted);
}

/** One side of an equation, or a whole answer that has none. */
function readSide(text: string, wanted: Wanted): bigint[] {
  const { kind } = wanted;
  const bare = text.replace(/^\((.*)\)$/, '$1');
  const [multiple, power] = [MULTIPLE.exec(bare), POWER.exec(bare)];
  if (IDENTITY.test(bare) || (kind === 'point' && bare === '0')) {
    if (kind === 'numbers' || kind === 'binary') throw wrongKind('the identity', wanted);
    return kind === 'point' ? [] : [0n];
  }
  if (multiple) {
    if (kind !== 'multiple') throw wrongKind('a multiple of P', wanted);
    const [k] = readNumbers(multiple[2] ?? multiple[3] ?? '1', 1, wanted);
    return [multiple[1] === '-' ? -k! : k!];
  }
  if (power) {
    if (kind !== 'power') throw wrongKind('a power of g', wanted);
    return readNumbers(power[1] ?? '1', 1, wanted);
  }
  if (wanted.kind === 'numbers') {
    const isFraction = wanted.names.includes('denominator');
    return readNumbers(isFraction ? text.replace('/', ',') : text, wanted.names.length, wanted);
  }
  if (kind !== 'binary') return readNumbers(text, kind === 'point' ? 2 : 1, wanted);
  const bits = withoutBrackets(text).replaceAll(/^0b|in binary$|[\s,_]/gi, '');
  if (/^[01]+$/.test(bits)) return [BigInt(`0b${bits}`)];
  throw bits ? wrongKind('not binary', wanted) : new RangeError(`Type ${wantedText(wanted)}.`);
}

/** The numbers in the order that they are asked for, if each of them comes with its name. */
function readByName(text: string, wanted: Wanted): bigint[] | undefined {
  const names =
    wanted.kind === 'numbers' ? wanted.names : wanted.kind === 'point' ? ['x', 'y'] : [];
  if (names.length < 2) return undefined;
  const found = names.map((name) => {
    const label = String.raw`\b${name.replace('±', '')}(?:\s*(?:[=≡:]|is)\s*|\s+)`;
    return new RegExp(String.raw`${label}([-+]?\s*\d+)\s*(?:[,;)]|and|\s\p{L}|$)`, 'iu').exec(
      text,
    )?.[1];
  });
  return found.every(Boolean) ? found.map((value) => parseInteger(value!)) : undefined;
}

/** Throws a RangeError whose message is meant for the student. */
export function readAnswer(typed: string, wanted: Wanted): bigint[] {
  if (typed.length > MAX_LENGTH) throw new RangeError('The answer is far shorter than that.');
  const text = withoutModulus(normalised(typed), wanted.modulus).trim();
  const named = readByName(text, wanted);
  if (named) return named;
  // Of "P + Q = 9P = (7, 6)" the last side counts, but "r = 3, v = −7" is a list.
  const isList = /[=≡].*\d\)?\s*(?:[,;]|and)\s*\p{L}+\d?\s*[=≡]/u.test(text);
  const sides = (isList ? text.replaceAll(LABEL, '') : text).split(EQUALS);
  return readSide(sides.at(-1)!.trim(), wanted);
}
