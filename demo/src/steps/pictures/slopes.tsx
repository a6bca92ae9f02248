// The slope and the inverse behind each addition on a toy curve.
import { Scroller } from '../../ui/parts.js';
import { Tex } from '../../ui/tex.js';
import type { Curve } from '../model/chord.js';
import { chordCells, chordLines } from '../narration/chords.js';
import type { NamedChord } from '../model/toy.js';
import type { Trace } from '../model/trace.js';

const CHORDS_SHOWN = 12;

/** The rules in letters, as TeX. */
function chordFormulas({ kind }: Curve): string[] {
  const isMontgomery = kind === 'montgomery';
  const tangent = isMontgomery ? '(3x_1^2 + 2Ax_1 + 1)/(2By_1)' : '(3x_1^2 + a)/(2y_1)';
  return [
    String.raw`\text{adding: } \lambda = (y_2 - y_1)/(x_2 - x_1)`,
    String.raw`\text{doubling: } \lambda = ${tangent}`,
    `x_3 = ${isMontgomery ? 'B\\lambda^2 - A' : '\\lambda^2'} - x_1 - x_2`,
    String.raw`y_3 = \lambda(x_1 - x_3) - y_1`,
  ];
}

export function Slopes({ trace, chords }: { trace: Trace; chords: readonly NamedChord[] }) {
  const [only] = chords;
  if (only && chords.length === 1) {
    return (
      <dl id="slopes">
        {chordLines(trace.toyCurve!.group, only).map(([label, text]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{text}</dd>
          </div>
        ))}
      </dl>
    );
  }
  return (
    <Scroller label="The slopes of this step">
      <table id="slopes" class="sheet">
        {chords.length > CHORDS_SHOWN && (
          <caption class="caption">
            The last {CHORDS_SHOWN} of {chords.length}
          </caption>
        )}
        <thead>
          <tr>
            {['inverse', 'slope', 'gives'].map((heading) => (
              <th scope="col">{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {chords.slice(-CHORDS_SHOWN).map((chord) => (
            <tr>
              {chordCells(trace, chord).map((cell) => (
                <td>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}

export function ChordRules({ curve }: { curve: Curve }) {
  return (
    <p class="formulas">
      {chordFormulas(curve).map((formula) => (
        <Tex>{formula}</Tex>
      ))}
    </p>
  );
}
