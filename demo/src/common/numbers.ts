// Whole numbers: reading them as people type them, and drawing random ones.

// Enough characters for a 16,384-bit modulus in binary, with separators.
const MAX_LENGTH = 40_000;
const NOTATIONS = [
  { prefix: '0x', base: 16, name: 'a hexadecimal', stray: /[^\da-f]/iu },
  { prefix: '0b', base: 2, name: 'a binary', stray: /[^01]/u },
  { prefix: '', base: 10, name: 'a decimal', stray: /\D/u },
] as const;
// As in 901,644 or the Indian 9,01,644. Any other comma or dot could be a decimal point.
const THOUSANDS = /^[1-9]\d{0,2}(?:([.,])\d{3}(?:\1\d{3})*|(?:,\d\d)+,\d{3})$/;

/** Unicode keeps each script's digits in runs of ten, from 0 up. */
function digitValue(digit: string): string {
  let below = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(digit.codePointAt(0)! - below - 1))) below++;
  return String(below % 10);
}

/** With ASCII for every script's digits, separators and minus signs. */
export function withPlainSigns(text: string): string {
  return text
    .replaceAll(/[\uff01-\uff5e]/g, (fullWidth) => fullWidth.normalize('NFKC'))
    .replaceAll(/(?![0-9])\p{Nd}/gu, digitValue)
    .replaceAll(/[−ー\u2010-\u2015]/g, '-')
    .replaceAll(/[،٬、]/g, ',')
    .replaceAll('٫', '.')
    .replaceAll(/[\u200b-\u200f\u061c]/g, '');
}

/** Throws a RangeError whose message is meant for the person who typed the text. */
export function parseInteger(typed: string): bigint {
  if (typed.length > MAX_LENGTH) throw new RangeError('This number is far too long.');
  const text = withPlainSigns(typed).replaceAll(/[\s_'’]/g, '');
  const unsigned = text.replace(/^[-+]/, '').replace(/(?<=[\da-f])n$|(?<=\d)\.00?$/i, '');
  const { prefix, name, stray } = NOTATIONS.find((notation) =>
    unsigned.toLowerCase().startsWith(notation.prefix),
  )!;
  const body = unsigned.slice(prefix.length);
  if (!prefix && /^[\d.,]*$/.test(body) && /[.,]/.test(body) && !THOUSANDS.test(body)) {
    throw new RangeError('Type a whole number. A comma or a dot may only separate thousands.');
  }
  const digits = body.replaceAll(prefix ? /[,:]/g : /[.,]/g, '');
  if (!digits) throw new RangeError(prefix ? `Type the digits after ${prefix}.` : 'Type a number.');
  const [wrong] = stray.exec(digits) ?? [];
  if (wrong) {
    const advice = !prefix && /^[\da-f]+$/i.test(digits) ? ' Start hexadecimal with 0x.' : '';
    throw new RangeError(`“${wrong}” is not ${name} digit.${advice}`);
  }
  const size = BigInt(prefix + digits);
  return text.startsWith('-') ? -size : size;
}

/** Writes numbers in the base that `typed` is in. */
export function writerLike(typed: string): (value: bigint) => string {
  const text = withPlainSigns(typed)
    .replaceAll(/[\s_+]/g, '')
    .toLowerCase();
  const { prefix, base } = NOTATIONS.find((notation) => text.startsWith(notation.prefix))!;
  return (value) => prefix + value.toString(base);
}

export function bitLength(value: bigint): number {
  return value ? (value < 0n ? -value : value).toString(2).length : 0;
}

/** A random number of exactly this many bits. */
export function randomOfBits(bits: number): bigint {
  const bytes = crypto.getRandomValues(new Uint8Array(Math.ceil(bits / 8)));
  const random = bytes.reduce((sum, byte) => (sum << 8n) | BigInt(byte), 0n);
  return BigInt.asUintN(bits, random) | (1n << BigInt(bits - 1));
}

export function range(first: number, end: number): number[] {
  return Array.from({ length: Math.max(0, end - first) }, (_, i) => first + i);
}
