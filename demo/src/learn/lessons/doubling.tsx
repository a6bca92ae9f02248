import type { Modp } from 'splitbase/lab.js';
import { range } from '../../common/numbers.js';
import type { Trace, TraceStep } from '../../steps/model/trace.js';
import { counted, power } from '../../common/text.js';
import { mod } from '../model/arithmetic.js';
import { multiple, operand, reduced, stepThrough, sumOf, t, withHint } from '../model/lesson.js';
import type { Lesson, Problem, Screen } from '../model/lesson.js';
import type { Material } from '../model/material.js';
import { Hops, Sheet } from '../pictures/charts.js';
import { Rounds } from '../pictures/rounds.js';
import { multipleAt, roundsOf, scalarOf, summandsOf } from '../model/readings.js';

// The fourth bit: far enough in to show the pattern, and it is a 1.
const ASKED = 3;

function shortcut(trace: Trace): Screen {
  const [k, { doublings }] = [scalarOf(trace), trace.counts];
  const stops = roundsOf(trace).map(({ ended }) => multiple(multipleAt(ended)));
  return {
    title: 'Doubling is a shortcut',
    text: [
      'A real scalar $k$ is a number with about 77 decimal digits. Adding up $k$ copies of $P$, one after another, would outlast the universe.',
      'But one doubling turns $4P$ into $8P$, and so does the work of four additions. The next does the work of eight.',
    ],
    picture: (isRevealed) => (
      <Hops
        caption="Each arrow is one doubling."
        stops={isRevealed ? stops : [...stops.slice(0, 3), '…']}
        links={range(0, doublings).map(() => '× 2')}
      />
    ),
    question: {
      prompt: t`How many doublings lead from $P$ to $${k}P$?`,
      answer: doublings,
      explain: (count) =>
        count >= 0 && count <= 40
          ? t`${counted(count, 'doubling')} would reach $${power(2, count)}·P = ${2 ** count}P$, not $${k}P$.`
          : t`${count} cannot be right. Go on from $P$, $2P$, $4P$, and count the arrows.`,
      working: t`$${k} = ${power(2, doublings)}$. One copy at a time would take ${k - 1} additions.`,
    },
  };
}

function inBinary(trace: Trace): Screen {
  const rounds = roundsOf(trace);
  const k = scalarOf(trace);
  return {
    title: 'Any scalar is made of doublings',
    text: [
      'In *binary*, a number is written with the digits 0 and 1, called *bits*. Each place has a *weight*: 1 on the right, then 2, 4, 8 and so on. The number is the sum of the weights under which there is a 1.',
      t`To find the bits, take the largest weight that fits, and go on with what is left. So ${k} is ${k.toString(2)} in binary, because $${k} = ${sumOf(summandsOf(trace))}$.`,
      'Writing a 0 after a binary number doubles it. Writing a 1 doubles it and adds 1.',
    ],
    picture: () => (
      <Sheet
        caption="“So far” is the number that the bits make, read from the left up to that place."
        corner="weight"
        headings={rounds.map(({ position }) => 2 ** position)}
        rows={[
          { label: 'bit', role: 'digit', cells: rounds.map(({ digit }) => digit) },
          { label: 'so far', cells: rounds.map(({ ended }) => multipleAt(ended)) },
        ]}
      />
    ),
  };
}

function theMethod(trace: Trace): Screen {
  const rounds = roundsOf(trace);
  const [earlier, answer] = [
    multipleAt(rounds[ASKED - 1]!.ended),
    multipleAt(rounds[ASKED]!.ended),
  ];
  function explain(given: number): string {
    if (given === 2 * earlier)
      return t`$${given}P$ is the doubling alone. The bit is 1, so add $P$.`;
    if (given === 2 * (earlier + 1)) {
      return t`$${given}P = 2·(${earlier}P + P)$ adds first. Double first, and then add.`;
    }
    return t`Doubling gives $${2 * earlier}P$. To get from there to your $${given}P$ you would add $${given}P − ${2 * earlier}P = ${given - 2 * earlier}P$, but a 1 adds just $P$.`;
  }
  return {
    title: 'Double for each bit, add for each 1',
    text: [
      'Do the same with points. Keep one point, the *running sum*. It starts as $P$, for the leading 1.',
      'For each further bit, double the running sum. If the bit is 1, also add $P$. After the last bit it is $kP$. This is *double-and-add*.',
    ],
    picture: (isRevealed) => <Rounds rounds={rounds} asked={ASKED} isRevealed={isRevealed} />,
    question: {
      prompt: t`The running sum is $${earlier}P$, and the next bit is 1. What does it become?`,
      answer,
      form: 'multiple',
      explain,
      working: t`$2·${earlier}P + P = ${answer}P$. The remaining bits lead on to $${scalarOf(trace)}P$.`,
    },
  };
}

function itsCost({ binary, fullSize }: Material['doubling']): Screen {
  const { doublings, additions } = binary.counts;
  const k = scalarOf(binary);
  return {
    title: 'Count the work',
    text: [
      'An *operation* is one doubling or one addition of points. Nearly all the time goes into them, so we compare methods by counting them.',
      'The leading bit is free, as the running sum simply starts at $P$.',
    ],
    picture: () => <Rounds rounds={roundsOf(binary)} />,
    question: {
      prompt: t`How many operations does $${k}P$ take in all?`,
      answer: doublings + additions,
      explain: (count) =>
        t`The ${doublings} bits after the first cost a doubling each. Your total leaves $${count} − ${doublings} = ${count - doublings}$ for the additions. Count the 1s after the first.`,
      working: t`${doublings} doublings and ${additions} additions. A scalar of real size, with 256 bits, takes only about $${fullSize.doublings} + ${fullSize.additions} = ${fullSize.doublings + fullSize.additions}$.`,
    },
  };
}

function withPowers(trace: Trace): Screen {
  const group = trace.options.group as Modp;
  const [p, g] = [Number(group.p), Number(group.g)];
  const residueAt = ({ values }: TraceStep): number => Number('value' in values && values.value);
  const rounds = roundsOf(trace);
  const earlier = residueAt(rounds[ASKED - 1]!.ended);
  const squared = residueAt(rounds[ASKED]!.doubled!);
  return {
    title: 'The same trick computes powers',
    text: [
      t`Some signatures use a power $gᵏ$ modulo a prime in place of $kP$. Squaring doubles the exponent $k$, and multiplying by $g$ adds 1 to it. So the same steps work, under the name *square-and-multiply*.`,
      t`Here is $${power(g, scalarOf(trace))}$ modulo ${p}. Nearly all that you learn about $kP$ holds for $gᵏ$ too.`,
    ],
    picture: (isRevealed) => (
      <Rounds
        rounds={rounds}
        asked={ASKED}
        isRevealed={isRevealed}
        labels={['bit', 'squared', 'result']}
        write={(step) => String(residueAt(step))}
      />
    ),
    question: {
      prompt: t`The result so far is ${earlier}, and the next bit is 1. With $g = ${g}$, what does it become modulo ${p}?`,
      answer: residueAt(rounds[ASKED]!.ended),
      modulus: p,
      explain: (given) =>
        mod(given, p) === squared
          ? t`${given} is the square alone. The bit is 1, so multiply it by ${g}.`
          : t`Squaring gives ${reduced(t`${earlier}²`, earlier ** 2, p)}. Your answer should be ${g} times that, but $${given} − ${g}·${operand(squared)} = ${given - g * squared}$ is not divisible by ${p}.`,
      working: t`${reduced(t`${earlier}²`, earlier ** 2, p)}, and then ${reduced(t`${squared}·${g}`, squared * g, p)}.`,
    },
  };
}

function doubleAndAdd(trace: Trace): Problem {
  const k = scalarOf(trace);
  const sums = roundsOf(trace).map(({ digit, ended }) => ({ digit, sum: multipleAt(ended) }));
  const { doublings, additions } = trace.counts;
  return {
    statement: t`Compute $${k}P$ by double-and-add.`,
    steps: [
      withHint(
        'Take the largest of the weights 32, 16, 8, 4, 2 and 1 that fits, and go on with what is left.',
        {
          prompt: t`Write ${k} in binary.`,
          answer: k,
          form: 'binary',
          working: t`$${k} = ${sumOf(summandsOf(trace))}$. The running sum starts as $P$.`,
        },
      ),
      ...sums.slice(1).map(({ digit, sum }, i) =>
        withHint(
          t`The bit is ${digit}, so double $${sums[i]!.sum}P$${digit ? ', and add $P$' : ''}.`,
          {
            prompt: t`What is the running sum after the first ${i + 2} bits?`,
            answer: sum,
            form: 'multiple',
            working: t`$2·${sums[i]!.sum}P${digit ? ' + P' : ''} = ${sum}P$.`,
          },
        ),
      ),
      withHint('After the leading 1, each bit costs a doubling, and each 1 an addition too.', {
        prompt: 'How many operations did that take?',
        answer: doublings + additions,
        working: `${counted(doublings, 'doubling')} and ${counted(additions, 'addition')}.`,
      }),
    ],
    closing: t`One copy at a time would have taken ${k - 1} additions.`,
  };
}

export const doubling: Lesson = {
  id: 'doubling',
  title: 'Double-and-add',
  summary: 'Reach a huge multiple of a point in a few hundred steps.',
  tell({ doubling: runs }) {
    const { power: pure, binary, modular } = runs;
    return {
      screens: [
        shortcut(pure),
        inBinary(binary),
        theMethod(binary),
        itsCost(runs),
        withPowers(modular),
      ],
      recap: [
        'Read $k$ in binary from the left. Double for each bit, and add $P$ for each 1.',
        'That is one doubling for each bit, and on average one addition for every two bits.',
        'The next lessons cut first the additions, and then the doublings.',
      ],
      onward: [
        stepThrough(`${scalarOf(binary)}P by double-and-add`, binary),
        stepThrough('the same steps as a power', modular),
      ],
    };
  },
  pose: ({ doubling: trace }) => doubleAndAdd(trace),
};
