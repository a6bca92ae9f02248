// How each fixed-base method is drawn: a colour for its family, and a shape of its own.
import { methods } from 'splitbase/lab.js';
import type { MethodName } from 'splitbase/tables.js';

interface LineStyle {
  colour: string;
  glyph: string;
  dashes: string;
  /** The method in a sentence, which defines the words in its parameters. */
  idea: string;
}

const [RADIX, COMB, SPLITTING] = ['var(--muted)', 'var(--ink)', 'var(--splitting)'];

export const MARKS: Readonly<Record<MethodName, LineStyle>> = {
  radix: {
    colour: RADIX,
    glyph: '□',
    dashes: '2 4',
    idea: 'Stores a row for each digit of the scalar in radix R, and an entry for each value of that digit.',
  },
  'signed-radix': {
    colour: RADIX,
    glyph: '■',
    dashes: '7 4',
    idea: 'Stores a row for each digit of the scalar in radix R. Digits may be negative, which halves each row.',
  },
  comb: {
    colour: COMB,
    glyph: '△',
    dashes: '7 4',
    idea: "Reads w evenly spaced bits of the scalar at once, the comb's teeth, and looks their sum up in one row.",
  },
  'multi-comb': {
    colour: COMB,
    glyph: '▲',
    dashes: 'none',
    idea: 'A comb looks up several evenly spaced bits of the scalar at once: its teeth. This runs a few combs, or blocks, side by side.',
  },
  'naf-comb': {
    colour: COMB,
    glyph: '▽',
    dashes: '2 4',
    idea: 'Looks up windows of w signed digits, in e passes that share one table.',
  },
  'split-rns': {
    colour: SPLITTING,
    glyph: '◇',
    dashes: '2 4',
    idea: 'Splits each digit into one of m0 columns and one of m1 buckets. A bucket is a sum that is multiplied once, at the end.',
  },
  'split-prime': {
    colour: SPLITTING,
    glyph: '○',
    dashes: '7 4',
    idea: 'Writes each digit as a fraction modulo R. The denominator picks a column, and the numerator one of c buckets: sums that are multiplied once, at the end.',
  },
  'split-cover': {
    colour: SPLITTING,
    glyph: '●',
    dashes: 'none',
    idea: 'Writes each digit as a stored number times ±1, ±2, ±4 and so on, with a running sum, or bucket, for each of h sizes. The cover is perfect as, modulo R, every nonzero digit arises in just one way.',
  },
};

export function titleOf(name: MethodName): string {
  return methods.find((method) => method.name === name)!.title;
}

export function MethodLabel({ name }: { name: MethodName }) {
  const { colour, glyph, dashes } = MARKS[name];
  return (
    <span class="method-label">
      <svg width="34" height="16" aria-hidden="true">
        <path d="M0 8h34" stroke={colour} stroke-width="1.5" stroke-dasharray={dashes} />
        <text x="17" y="12.5" fill={colour} text-anchor="middle" font-size="13">
          {glyph}
        </text>
      </svg>
      {titleOf(name)}
    </span>
  );
}
