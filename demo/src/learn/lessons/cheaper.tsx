import { counted } from '../../common/text.js';
import { all } from '../../steps/model/moment.js';
import { powersOf } from '../../steps/narration/variable.js';
import { Chain } from '../../steps/pictures/chain.js';
import type { Trace } from '../../steps/model/trace.js';
import {
  multiple,
  operand,
  stepThrough,
  t,
  withHint,
  type Lesson,
  type Problem,
  type Screen,
} from '../model/lesson.js';
import type { FreshNumbers } from '../model/fresh.js';
import type { Material } from '../model/material.js';
import { Hops, Meters, Sheet, upTo } from '../pictures/charts.js';
import { after, multipleAt, operationsOf, scalarOf } from '../model/readings.js';

type Runs = Material['cheaper'];

// What an inversion costs in products. It depends on the machine; this is for the example.
const INVERSION = 30;

const productsOf = ({ counts }: Trace): number => counts.M + counts.S;
const costOf = (trace: Trace, inversion: number): number =>
  productsOf(trace) + inversion * trace.counts.I;

function insideADoubling(trace: Trace): Screen {
  const { doublings, I } = trace.counts;
  const [products, total] = [productsOf(trace), costOf(trace, INVERSION)];
  const each = products / doublings;
  return {
    title: 'Most of a doubling goes into one inverse',
    text: [
      "To check a signature, you must multiply someone else's point, for which you have no table. So the doublings are back. Can each be cheaper?",
      t`Count the cost in *products*: multiplications of two numbers modulo the prime. A doubling takes ${each} products, and one *inversion* to find the inverse for its slope. An inversion is slow: say ${INVERSION} products.`,
    ],
    picture: () => (
      <Meters
        caption="The cost of one doubling."
        unit="products"
        meters={[
          { label: 'The inversion', value: INVERSION },
          { label: 'All the rest', value: each },
        ]}
      />
    ),
    question: {
      prompt: t`$${scalarOf(trace)}P$ takes ${doublings} doublings. What does it cost, in products?`,
      answer: total,
      explain: (given) =>
        t`The plain products are $${doublings}·${each} = ${products}$. Your total leaves $${given} − ${products} = ${given - products}$ for the inversions, but there are ${I} of them, at ${INVERSION} each.`,
      working: t`$${doublings}·(${each} + ${INVERSION}) = ${total}$.`,
    },
  };
}

function dividingOnce({ oneByOne, atOnce }: Runs): Screen {
  const saved = oneByOne.counts.I - atOnce.counts.I;
  const extra = productsOf(atOnce) - productsOf(oneByOne);
  const even = extra / saved;
  const both = [oneByOne, atOnce];
  const sumAt = (trace: Trace, price: number): string =>
    t`$${productsOf(trace)} + ${trace.counts.I}·${operand(price)} = ${costOf(trace, price)}$`;
  return {
    title: 'Keep the fractions, and divide once',
    text: [
      'You can add $1/2 + 1/3 = 5/6$ without dividing at all. In the same way, $x$ and $y$ can stay fractions through several doublings, with one inversion at the very end.',
      "This is Sakai and Sakurai's *multidoubling* (SS01). Working with fractions takes more products, so it pays only if inversions are slow enough.",
    ],
    picture: () => (
      <Sheet
        caption={`Two ways from P to ${scalarOf(atOnce)}P, with an inversion at ${INVERSION} products.`}
        corner="doublings"
        headings={['one by one', 'all at once']}
        rows={[
          { label: 'products', cells: both.map(productsOf) },
          { label: 'inversions', cells: both.map(({ counts }) => counts.I) },
          { label: 'cost', role: 'sum', cells: both.map((trace) => costOf(trace, INVERSION)) },
        ]}
      />
    ),
    question: {
      prompt:
        'Suppose that an inversion were cheaper. How many products must it cost for the two ways to tie?',
      answer: even,
      explain: (price) =>
        t`At ${price}, one by one costs ${sumAt(oneByOne, price)}, and all at once ${sumAt(atOnce, price)}. Try a ${price > even ? 'lower' : 'higher'} price.`,
      working: t`It spends ${extra} more products to save ${saved} inversions, and $${extra}/${saved} = ${even}$.`,
    },
  };
}

function otherBases(trace: Trace): Screen {
  const [first, second] = all(trace.steps, 'divide');
  const stuck = first!.values.rest;
  const { base, rest } = second!.values;
  const even = all(trace.steps, 'select').at(-1)!;
  const start = Number(even.values.rest);
  return {
    title: 'Divide by more than 2',
    text: [
      'There are also formulas that multiply a point by 3, 5 or 7 in one operation. Chabrier and Tisserand (CT13) use 2, 3, 5 and 7 as *bases*: numbers to divide the scalar by.',
      t`Take the scalar $k = ${scalarOf(trace)}$. Divide by any base that goes in exactly. When none does, as with ${stuck}, subtract 1. Go on until 1 is left. The record of these moves is a *chain*.`,
    ],
    picture: (isRevealed) => (
      <Chain {...after(trace, isRevealed ? all(trace.steps, 'term').at(-1)! : even)} />
    ),
    question: {
      prompt: t`Divide ${start} by ${base} as often as it goes. What is left?`,
      answer: Number(rest),
      explain(given) {
        const ratio = start / given;
        return ratio >= 1 && Number.isInteger(Math.log2(ratio))
          ? t`$${given} = ${base}·${given / base}$ can be divided by ${base} again.`
          : t`Doubling ${given} gives ${2 * given}, ${4 * given} and so on, never ${start}. So halving ${start} cannot give it.`;
      },
      working: t`$${start}/${start / Number(rest)} = ${rest}$. That is a base too, and dividing by it leaves 1.`,
    },
  };
}

function backwards({ chain, binary }: Runs): Screen {
  const moves = all(chain.steps, 'scale', 'chain-add');
  const stops = [1, ...moves.map(multipleAt)];
  const links = moves.map(({ values }) => ('base' in values ? `× ${values.base}` : '+ P'));
  const asked = 1 + moves.findIndex(({ event }) => event === 'chain-add');
  const [earlier, answer] = [stops[asked - 2]!, stops[asked]!];
  const factor = stops[asked - 1]! / earlier;
  const k = scalarOf(chain);
  const written = stops.map(multiple);
  return {
    title: 'Walk the chain backwards',
    text: [
      t`The chain led from ${k} down to 1. Undo its moves from the last to the first, starting from $P$: multiply where it divided, and add $P$ where it subtracted 1.`,
    ],
    picture: (isRevealed) => (
      <Hops
        caption="Each arrow is one operation."
        stops={
          upTo(asked, isRevealed, isRevealed ? written : written.with(asked - 1, '…')) as string[]
        }
        links={links}
      />
    ),
    question: {
      prompt: t`From $${earlier}P$, multiply by ${factor} and then add $P$. Where are you?`,
      answer,
      form: 'multiple',
      explain: (given) =>
        t`Before adding $P$, you would have had $${given}P − P = ${given - 1}P$. That is not ${factor} times $${earlier}P$.`,
      working: t`$${factor}·${earlier}P + P = ${answer}P$. The whole walk takes ${operationsOf(chain).length} operations, where double-and-add takes ${operationsOf(binary).length}.`,
    },
  };
}

function atRealSize(products: Runs['fullSize']): Screen {
  return {
    title: 'What it saves at real size',
    text: [
      'Multiplying by 5 costs more than doubling, so counting operations flatters a chain. Here are the products on P-256, a curve in wide use.',
      'All four keep their fractions from start to finish, and invert only once. Points kept in that form are in *Jacobian coordinates*.',
      'The moves of a chain spell out $k$ to an eavesdropper, so it suits public scalars only.',
    ],
    picture: () => (
      <Meters
        caption="For one scalar of 256 bits."
        unit="products"
        meters={Object.entries(products).map(([label, value]) => ({ label, value }))}
      />
    ),
  };
}

function buildAChain(
  { chain, inversion }: FreshNumbers['cheaper'],
  { oneByOne, atOnce }: Runs,
): Problem {
  const k = scalarOf(chain);
  const terms = all(chain.steps, 'term').map(({ values }) => values);
  const { doublings } = oneByOne.counts;
  const operations = operationsOf(chain).length;
  const chainSteps = terms.map(({ exponents, rest }, i) => {
    const start = Number(terms[i - 1]?.rest ?? k);
    const factors = powersOf(chain, exponents).flatMap(([base, times]) =>
      Array<number>(times).fill(base),
    );
    return withHint(t`Divide ${start - 1} by 2, 3, 5 and 7, each as often as it goes in exactly.`, {
      prompt: t`No base divides ${start}. Subtract 1, and divide by the bases until none goes in. What is left?`,
      answer: Number(rest),
      working: t`$${start} − 1 = ${factors.join('·')}·${rest}$.`,
    });
  });
  const costStep = (way: string, trace: Trace) =>
    withHint(t`Add the products to ${inversion} for each inversion.`, {
      prompt: t`${doublings} doublings ${way} take ${productsOf(trace)} products and ${counted(trace.counts.I, 'inversion')}. What do they cost in all?`,
      answer: costOf(trace, inversion),
      working: t`$${productsOf(trace)} + ${trace.counts.I}·${inversion} = ${costOf(trace, inversion)}$.`,
    });
  return {
    statement: t`Find the chain of ${k}, with the bases 2, 3, 5 and 7. Then price some doublings, on a machine where an inversion costs ${inversion} products.`,
    steps: [
      ...chainSteps,
      withHint(
        'Count one for each subtraction, and one for each time that you divided by a base.',
        {
          prompt: t`Walked backwards, how many operations does the chain take to reach $${k}P$?`,
          answer: operations,
          working: `${counted(terms.length, 'addition')}, and ${counted(operations - terms.length, 'multiplication')} by a base.`,
        },
      ),
      costStep('one by one', oneByOne),
      costStep('all at once', atOnce),
    ],
    closing: t`On this machine, multidoubling saves ${costOf(oneByOne, inversion) - costOf(atOnce, inversion)} products.`,
  };
}

export const cheaper: Lesson = {
  id: 'cheaper',
  title: 'Cheaper doublings, other bases',
  summary: 'With no table to help, divide less often, and multiply by 3, 5 and 7 too.',
  tell({ cheaper: runs }) {
    const { oneByOne, atOnce, chain, fullSize } = runs;
    return {
      screens: [
        insideADoubling(oneByOne),
        dividingOnce(runs),
        otherBases(chain),
        backwards(runs),
        atRealSize(fullSize),
      ],
      recap: [
        'Inversions are slow. Keeping fractions trades them for a few more products.',
        'A chain with several bases needs few additions and no stored multiples. It takes about as many products as a window.',
      ],
      onward: [
        stepThrough(`${scalarOf(atOnce)}P by multidoubling`, atOnce),
        stepThrough(`the chain of ${scalarOf(chain)}`, chain),
      ],
    };
  },
  pose: ({ cheaper: numbers }, { cheaper: runs }) => buildAChain(numbers, runs),
};
