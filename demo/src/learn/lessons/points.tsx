import { inverse, mod, sumBySlope, type Spot } from '../model/arithmetic.js';
import {
  operand,
  reduced,
  stepThrough,
  t,
  withHint,
  type Lesson,
  type Problem,
  type Question,
  type Screen,
} from '../model/lesson.js';
import type { Material, Toy } from '../model/material.js';
import { GridCurve, MultiplesMap, type Mark } from '../pictures/curves.js';
import { scalarOf } from '../model/readings.js';
import { onTheReals, SUM_RULE } from './real-points.js';

function moduloAPrime(toy: Toy, k: number): Screen[] {
  const { p, a, b, multiples } = toy;
  const [P, Q, sum, negative] = [
    multiples[0]!,
    multiples[k - 2]!,
    multiples[k - 1]!,
    multiples.at(-1)!,
  ];
  const [run, rise] = [Q.x - P.x, Q.y - P.y];
  const slope = mod(rise * inverse(run, p), p);
  const third = { x: sum.x, y: p - sum.y };
  const [markP, markQ]: [Mark, Mark] = [
    { at: P, label: t`P = ${P}` },
    { at: Q, label: t`Q = ${Q}` },
  ];
  const line = { through: P, slope };
  return [
    {
      title: 'A curve modulo a prime',
      text: [
        t`Computers want whole numbers, so we work modulo a prime. Our *toy curve* is $y² ≡ x³ + ${a}x + ${b} (mod ${p})$. It is ${multiples.length} dots, and still mirrored about its middle.`,
        'The mirror image of $P$ is its *negative*, $−P$. Their chord is vertical and meets no third dot, so we invent one: the *identity* $O$. It acts as zero: $P + (−P) = O$, and $P + O = P$.',
      ],
      picture: (isRevealed) => (
        <GridCurve
          toy={toy}
          marks={
            isRevealed
              ? [markP, { at: negative, label: t`−P = ${negative}`, role: 'sum' }]
              : [markP]
          }
          mirror={isRevealed ? [P, negative] : undefined}
        />
      ),
      question: {
        prompt: t`$P = ${P}$. Its negative has the same $x$. What is its $y$?`,
        answer: negative.y,
        modulus: p,
        explain: (y) =>
          t`Mirrored heights add up to 0 modulo ${p}. With yours, ${reduced(t`${P.y} + ${operand(y)}`, P.y + y, p)}.`,
        working: t`$−${P.y} ≡ ${negative.y} (mod ${p})$, so $−P = ${negative}$.`,
      },
    },
    {
      title: 'A slope modulo a prime',
      text: [
        t`Take a second dot, $Q$. The chord from $P$ to $Q$ rises by $${Q.y} − ${P.y} = ${rise}$ over $${Q.x} − ${P.x} = ${run}$ steps, so its slope is $${rise}/${run}$.`,
        t`Modulo ${p}, that is a whole number. To divide by ${run}, multiply by its *inverse*: the number that gives 1 when it is multiplied by ${run}. For numbers this small, you can also just try each $m$.`,
      ],
      picture: (isRevealed) => (
        <GridCurve toy={toy} marks={[markP, markQ]} line={isRevealed ? line : undefined} />
      ),
      question: {
        prompt: t`What is the slope? It is the $m$ with $${run}·m ≡ ${rise} (mod ${p})$.`,
        answer: slope,
        modulus: p,
        explain: (m) =>
          t`Your slope makes the line rise by ${reduced(t`${run}·${operand(m)}`, run * m, p)}, but it must rise by ${rise}.`,
        working: t`The inverse of ${run} is ${inverse(run, p)}, as ${reduced(t`${run}·${inverse(run, p)}`, run * inverse(run, p), p)}. So ${reduced(t`m ≡ ${rise}·${inverse(run, p)}`, rise * inverse(run, p), p)}.`,
      },
    },
    {
      title: 'The same rule adds the dots',
      text: [
        t`The chord leaves the grid at the top and comes back at the bottom, because ${p} is the same as 0. Only the places where its $x$ is a whole number count, and the picture marks those with small rings. Besides $P$ and $Q$, exactly one ring lands on a dot, and the sum is still the mirror image of that dot.`,
        t`The formula is unchanged too. Modulo ${p}, ${SUM_RULE}.`,
      ],
      picture: (isRevealed) => {
        const found: Mark[] = [
          { at: third, label: 'third dot', role: 'plain' },
          { at: sum, label: t`P + Q = ${sum}`, role: 'sum', side: 'below' },
        ];
        return (
          <GridCurve
            toy={toy}
            marks={[markP, markQ, ...(isRevealed ? found : [])]}
            line={line}
            mirror={isRevealed ? [third, sum] : undefined}
          />
        );
      },
      question: {
        prompt: t`With $P = ${P}$, $Q = ${Q}$ and $m = ${slope}$, what is $P + Q$?`,
        answer: sum,
        modulus: p,
        explain(x, y) {
          if (mod(x, p) !== sum.x) {
            return t`By the formula, $x₁ + x₂ + x$ must be ${reduced(t`${slope}²`, slope ** 2, p)}. With your $x$, it is ${reduced(t`${P.x} + ${Q.x} + ${operand(x)}`, P.x + Q.x + x, p)}.`;
          }
          return mod(y, p) === third.y
            ? t`Your $${{ x, y }}$ is the third dot on the chord. It has still to be mirrored.`
            : t`Your $x$ is right, but $${{ x, y }}$ is no dot: ${reduced(t`${operand(y)}²`, y * y, p)}, while $${sum.x}³ + ${a}·${sum.x} + ${b} ≡ ${mod(sum.y ** 2, p)} (mod ${p})$.`;
        },
        working: t`${reduced(t`x ≡ ${slope}² − ${P.x} − ${Q.x}`, sumBySlope(slope, P, Q).x, p)}, and ${reduced(t`y ≡ ${slope}·(${P.x} − ${sum.x}) − ${P.y}`, slope * (P.x - sum.x) - P.y, p)}.`,
      },
    },
  ];
}

/** The line through two dots, or the tangent if they are one, and where it leads. */
function lineOf({ p, a }: Toy, from: Spot, to: Spot) {
  const isTangent = from === to;
  const [rise, run] = isTangent
    ? [3 * from.x ** 2 + a, 2 * from.y]
    : [to.y - from.y, to.x - from.x];
  const slope = mod(rise * inverse(run, p), p);
  const x = mod(sumBySlope(slope, from, to).x, p);
  const y = slope * (from.x - x) - from.y;
  const fraction = isTangent
    ? t`(3·${from.x}² + ${a})/(2·${from.y})`
    : t`(${to.y} − ${from.y})/(${to.x} − ${from.x})`;
  return {
    slope,
    sum: { x, y: mod(y, p) },
    slopeWorking: t`$m ≡ ${fraction} ≡ ${mod(rise, p)}/${mod(run, p)} ≡ ${slope} (mod ${p})$`,
    sumWorking: t`${reduced(t`x ≡ ${slope}² − ${from.x} − ${to.x}`, slope ** 2 - from.x - to.x, p)}, and ${reduced(t`y ≡ ${slope}·(${from.x} − ${x}) − ${from.y}`, y, p)}`,
  };
}

function doublingADot(toy: Toy): Screen {
  const { p, a, multiples } = toy;
  const P = multiples[0]!;
  const { slope, sum, slopeWorking, sumWorking } = lineOf(toy, P, P);
  const again = { x: sum.x, y: p - sum.y };
  return {
    title: 'Doubling a dot',
    text: [
      t`A dot has no tangent to see, but the formula for its slope still works. The toy curve has $a = ${a}$, so for $P = ${P}$ it gives ${slopeWorking.replace('m ≡ ', '')}.`,
      t`Now use the formula for a sum, with $P$ as both points: ${sumWorking}. So $2P = ${sum}$.`,
    ],
    picture: () => (
      <GridCurve
        toy={toy}
        marks={[
          { at: P, label: t`P = ${P}`, side: 'left' },
          { at: again, label: t`on the line of slope ${slope}`, role: 'plain' },
          { at: sum, label: t`2P = ${sum}`, role: 'sum', side: 'right' },
        ]}
        mirror={[again, sum]}
      />
    ),
  };
}

function multiplesComeRound({ toy, points }: Material): Screen {
  const { p, order, multiples } = toy;
  const k = scalarOf(points.wrapped);
  const left = k % order;
  const point = multiples[left - 1]!;
  return {
    title: 'Multiples come round',
    text: [
      t`The sum of $k$ copies of $P$ is the *multiple* $kP$, and $k$ is the *scalar*. Here $${order}P = O$, and then the multiples repeat: ${order} is the *order* of $P$.`,
      'They hop about with no pattern. On a curve of real size, nobody knows how to get $k$ back from $kP$. So $k$ can be a secret while $kP$ is public. A digital *signature*, which proves who sent a message, rests on that.',
    ],
    picture: (isRevealed) => <MultiplesMap toy={toy} chosen={isRevealed ? [left] : []} />,
    question: {
      prompt: t`Which point is $${k}P$? Read it off the picture.`,
      answer: point,
      modulus: p,
      explain(x, y) {
        const found = 1 + multiples.findIndex((at) => at.x === mod(x, p) && at.y === mod(y, p));
        const yours = found ? t`is $${found}P$` : 'is not one of the dots';
        return t`Your $${{ x, y }}$ ${yours}. The first ${order} copies of $P$ add up to $O$: how many of the ${k} are left?`;
      },
      working: t`$${k}P = ${order}P + ${left}P = ${left}P = ${point}$.`,
    },
  };
}

function addAndDouble(toy: Toy, first: number, second: number): Problem {
  const { p, a, b, multiples } = toy;
  const [A, B] = [multiples[first - 1]!, multiples[second - 1]!];
  function stepsFor(name: string, to: Spot, slopePrompt: string, rule: string): Question[] {
    const { slope, sum, slopeWorking, sumWorking } = lineOf(toy, A, to);
    return [
      withHint(t`It is ${rule}. To divide modulo ${p}, multiply by the inverse.`, {
        prompt: slopePrompt,
        answer: slope,
        modulus: p,
        working: `${slopeWorking}.`,
      }),
      withHint(t`Modulo ${p}, ${SUM_RULE}.`, {
        prompt: t`What is $${name}$?`,
        answer: sum,
        modulus: p,
        working: `${sumWorking}.`,
      }),
    ];
  }
  return {
    statement: t`On the toy curve $y² ≡ x³ + ${a}x + ${b} (mod ${p})$, take $A = ${A}$ and $B = ${B}$. Find $A + B$, and then $2A$.`,
    picture: (
      <GridCurve
        toy={toy}
        marks={[
          { at: A, label: 'A' },
          { at: B, label: 'B' },
        ]}
      />
    ),
    steps: [
      ...stepsFor('A + B', B, 'What is the slope of their chord?', '$(y₂ − y₁)/(x₂ − x₁)$'),
      ...stepsFor('2A', A, 'What is the slope of the tangent at $A$?', t`$(3x² + ${a})/(2y)$`),
    ],
    closing: t`$A$ was $${first}P$ and $B$ was $${second}P$, so you have found $${first + second}P$ and $${2 * first}P$.`,
  };
}

export const points: Lesson = {
  id: 'points',
  title: 'Points, and adding them',
  summary: 'A straight line turns two points of a curve into a third.',
  tell(material) {
    const k = scalarOf(material.points.sum);
    return {
      screens: [
        ...onTheReals(),
        ...moduloAPrime(material.toy, k),
        doublingADot(material.toy),
        multiplesComeRound(material),
      ],
      recap: [
        'To add two points, draw their chord, find the third point on it, and mirror that. To double one, use its tangent.',
        'Modulo a prime the formulas are the same, and each slope needs an inverse. Step through calls the slope λ.',
        t`Your $Q$ was $${k - 1}P$, so the sum that you found was $${k}P = ${material.toy.multiples[k - 1]!}$.`,
      ],
      onward: [stepThrough(`${k}P on the toy curve`, material.points.sum)],
    };
  },
  pose: ({ points: { first, second } }, { toy }) => addAndDouble(toy, first, second),
};
