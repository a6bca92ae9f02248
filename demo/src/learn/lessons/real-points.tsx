// The first half of lesson 1, on a curve over the real numbers.
import { sumBySlope, type Spot } from '../model/arithmetic.js';
import { operand, t, type Screen } from '../model/lesson.js';
import { RealCurve, type Mark } from '../pictures/curves.js';

export const SUM_RULE = 'the sum has $x = m² − x₁ − x₂$ and $y = m·(x₁ − x) − y₁$';

export function onTheReals(): Screen[] {
  const b = 17;
  const above = (x: number): Spot => ({ x, y: Math.sqrt(x ** 3 + b) });
  const [A, B, C] = [above(2), above(4), above(-1)];
  const [run, rise] = [B.x - A.x, B.y - A.y];
  const slope = rise / run;
  const sum = sumBySlope(slope, A, B);
  const mirrored = ({ x, y }: Spot): Spot => ({ x, y: -y });
  const tangent = (3 * C.x ** 2) / (2 * C.y);
  const twice = sumBySlope(tangent, C, C);
  const [markA, markB]: [Mark, Mark] = [
    { at: A, label: t`A = ${A}`, side: 'right' },
    { at: B, label: t`B = ${B}`, side: 'left' },
  ];
  const third: Mark = { at: mirrored(sum), label: 'third point', role: 'plain', side: 'left' };
  const line = { through: A, slope };
  return [
    {
      title: 'A curve is a set of points',
      text: [
        t`An *elliptic curve* is the set of points $(x, y)$ that satisfy an equation $y² = x³ + ax + b$. This one is $y² = x³ + ${b}$. The point $A$ is on it, because $${A.y}² = ${A.x}³ + ${b}$.`,
        'As $y$ is squared, the lower half is the mirror image of the upper half.',
      ],
      picture: (isRevealed) => (
        <RealCurve
          b={b}
          marks={[markA, isRevealed ? markB : { ...markB, label: `B = (${B.x}, ?)` }]}
        />
      ),
      question: {
        prompt: t`The point $B$ is on the upper half, at $x = ${B.x}$. What is its $y$?`,
        answer: B.y,
        explain: (y) =>
          y === -B.y
            ? t`The point $${{ x: B.x, y }}$ is on the curve, but on its lower half.`
            : t`Your $y$ has the square $${operand(y)}² = ${y * y}$, but the other side is $${B.x}³ + ${b} = ${B.y ** 2}$.`,
        working: t`$${B.x}³ + ${b} = ${B.y ** 2} = ${B.y}²$.`,
      },
    },
    {
      title: 'Two points lead to a third',
      text: [
        'The straight line through two points of the curve is their *chord*. Unless it is vertical, it meets the curve a third time.',
        'To find where, we need its *slope* $m$: how far it rises for each step to the right. From $(x₁, y₁)$ to $(x₂, y₂)$, that is $m = (y₂ − y₁)/(x₂ − x₁)$.',
      ],
      picture: () => <RealCurve b={b} marks={[markA, markB, third]} line={line} />,
      question: {
        prompt: t`What is the slope of the chord from $A = ${A}$ to $B = ${B}$?`,
        answer: slope,
        explain: (m) =>
          t`$B$ is ${run} steps to the right of $A$. With a slope of ${m}, the line would arrive at the height $${A.y} + ${run}·${operand(m)} = ${A.y + run * m}$, but $B$ is at ${B.y}.`,
        working: t`$m = (${B.y} − ${A.y})/(${B.x} − ${A.x}) = ${slope}$.`,
      },
    },
    {
      title: 'Mirror the third point to add',
      text: [
        'The *sum* $A + B$ is the mirror image of that third point. This is not adding the coordinates. It is called addition because it obeys the same laws: you may swap the terms, and bracket them as you like.',
        `Putting the line into the curve's equation gives a formula: ${SUM_RULE}.`,
      ],
      picture: (isRevealed) => (
        <RealCurve
          b={b}
          marks={[
            markA,
            markB,
            third,
            { at: sum, label: t`A + B = ${isRevealed ? sum : '?'}`, role: 'sum', side: 'left' },
          ]}
          line={line}
          mirror={[third.at, sum]}
        />
      ),
      question: {
        prompt: t`With $A = ${A}$, $B = ${B}$ and $m = ${slope}$, what is $A + B$?`,
        answer: sum,
        explain(x, y) {
          if (x !== sum.x) {
            return t`By the formula, $x₁ + x₂ + x$ must be $m² = ${slope ** 2}$. With your $x$, it is $${A.x} + ${B.x} + ${operand(x)} = ${A.x + B.x + x}$.`;
          }
          return y === -sum.y
            ? t`Your $${{ x, y }}$ is the third point on the chord. It has still to be mirrored.`
            : t`Your $x$ is right. But $${{ x, y }}$ is off the curve: $${operand(y)}² = ${y * y}$, while $${operand(x)}³ + ${b} = ${sum.y ** 2}$.`;
        },
        working: t`$x = ${slope}² − ${A.x} − ${B.x} = ${sum.x}$, and $y = ${slope}·(${A.x} − ${operand(sum.x)}) − ${A.y} = ${sum.y}$.`,
      },
    },
    {
      title: 'Adding a point to itself',
      text: [
        'One point has no chord. Use its *tangent* instead: the line that just touches the curve there. The rest is the same: find where it meets the curve again, and mirror that.',
        t`This is *doubling*, and $C + C$ is written $2C$. The tangent's slope is $m = (3x² + a)/(2y)$. Here $a = 0$ and $C = ${C}$, so $m = 3·${operand(C.x)}²/(2·${C.y}) = ${3 * C.x ** 2}/${2 * C.y}$.`,
        t`Then use the formula for a sum, with $C$ as both points. So $2C$ has $x = (${3 * C.x ** 2}/${2 * C.y})² − ${operand(C.x)} − ${operand(C.x)} = ${twice.x * (2 * C.y) ** 2}/${(2 * C.y) ** 2}$. We will soon do one in full, with no fractions.`,
      ],
      picture: () => (
        <RealCurve
          b={b}
          marks={[
            { at: C, label: t`C = ${C}`, side: 'left' },
            { at: mirrored(twice), label: 'again', role: 'plain', side: 'right' },
            { at: twice, label: '2C', role: 'sum', side: 'below' },
          ]}
          line={{ through: C, slope: tangent }}
          mirror={[mirrored(twice), twice]}
        />
      ),
    },
  ];
}
