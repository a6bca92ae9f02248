import { Boxes, type Box } from '../../steps/pictures/parts.js';
import { inverse, mod } from '../model/arithmetic.js';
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
import { PowerTraces } from '../pictures/charts.js';
import { GridCurve, MultiplesMap } from '../pictures/curves.js';
import { operationsOf, scalarOf } from '../model/readings.js';
import { readTheBars } from './eavesdropper.js';

type Signer = Material['signature']['honest'];
type Signed = ReturnType<typeof sign>;

/** ECDSA on the toy curve. */
function sign({ order: n, multiples }: Toy, { key, nonce, hash: z }: Signer) {
  const [d, k] = [scalarOf(key), scalarOf(nonce)];
  const [Q, R] = [multiples[d - 1]!, multiples[k - 1]!];
  const r = R.x % n;
  return { n, d, k, z, Q, R, r, s: mod((z + r * d) * inverse(k, n), n) };
}

function Ledger({ groups }: { groups: Record<string, Record<string, number | string>> }) {
  const boxOf = (group: string, name: string, value: number | string): Box => ({
    name,
    text: String(value),
    role: group === 'Public' ? 'stored' : 'digit',
    isNow: value === '?',
  });
  return (
    <figure class="ledger">
      {Object.entries(groups).map(([group, values]) => (
        <>
          <b>{group}</b>
          <Boxes
            label={group}
            boxes={Object.entries(values).map(([name, value]) => boxOf(group, name, value))}
          />
        </>
      ))}
    </figure>
  );
}

function theKeys(toy: Toy, { d, Q, n }: Signed): Screen {
  return {
    title: 'A key is a scalar and its multiple',
    text: [
      'A signature is a pair of numbers that only one person can make for a message, and that anyone can check. We follow *ECDSA*, the kind that many websites use, on the toy curve of lesson 1.',
      t`Alice picks a secret scalar, her *private key* $d = ${d}$. She publishes $Q = dP = ${Q}$, her *public key*. On a curve of real size there is no map like this one to find $d$ from $Q$.`,
      t`Since $${n}P = O$, all arithmetic on scalars is modulo ${n}.`,
    ],
    picture: () => <MultiplesMap toy={toy} chosen={[d]} />,
  };
}

function theNonce(toy: Toy, { k, R, r, n }: Signed): Screen {
  function explain(given: number): string {
    const owners = toy.multiples.flatMap(({ x }, i) => (x === given ? [t`$${i + 1}P$`] : []));
    const yours = owners.length
      ? `is the $x$ of ${owners.join(' and ')}`
      : 'is the $x$ of no dot on the map';
    return t`${given} ${yours}. Find $${k}P$, and read the number straight below it.`;
  }
  return {
    title: 'Each signature starts with a new secret',
    text: [
      'For each signature, Alice picks a new secret scalar $k$, the *nonce*, and computes $kP$. This is the multiplication that all the earlier lessons speed up.',
      t`The first half of the signature is $r$: the $x$ of that point, taken as a scalar modulo ${n}.`,
    ],
    picture: (isRevealed) => <MultiplesMap toy={toy} chosen={isRevealed ? [k] : []} />,
    question: {
      prompt: t`Her nonce is $k = ${k}$. What is $r$?`,
      answer: r,
      modulus: n,
      explain,
      working: t`$${k}P = ${R}$.`,
    },
  };
}

function signing({ n, d, k, z, r, s }: Signed): Screen {
  const mixed = z + r * d;
  return {
    title: 'Tie the message to both secrets',
    text: [
      t`A *hash* boils a message down to one number, in a way that anyone can repeat. Say that Alice's message has the hash $z = ${z}$.`,
      t`The second half of the signature is the number $s$ for which $s·k ≡ z + r·d (mod ${n})$. The unknown nonce keeps $s$ from giving $d$ away.`,
    ],
    picture: (isRevealed) => (
      <Ledger
        groups={{
          Secret: { 'private key d': d, 'nonce k': k },
          Public: { 'hash z': z, r, s: isRevealed ? s : '?' },
        }}
      />
    ),
    question: {
      prompt: 'What is $s$?',
      answer: s,
      modulus: n,
      explain: (given) =>
        t`The right side is ${reduced(t`${z} + ${r}·${d}`, mixed, n)}. Your $s$ makes the left side ${reduced(t`${given}·${k}`, given * k, n)}.`,
      working: t`${reduced(t`${z} + ${r}·${d}`, mixed, n)}, and ${reduced(t`${s}·${k}`, s * k, n)}. She sends $r = ${r}$ and $s = ${s}$.`,
    },
  };
}

function verifying(toy: Toy, { n, d, z, r, s, Q, R }: Signed): Screen {
  const [u, v] = [mod(z * inverse(s, n), n), mod(r * inverse(s, n), n)];
  const [uP, vQ] = [toy.multiples[u - 1]!, toy.multiples[mod(v * d, n) - 1]!];
  return {
    title: 'Anyone can check it',
    text: [
      t`Divide Alice's equation by $s$: then $k ≡ u + v·d (mod ${n})$, where $u$ is $z/s$ and $v$ is $r/s$. Multiply $P$ by both sides, and you get $kP = uP + vQ$.`,
      t`The right side has no secret in it. So Bob, who receives the signature, computes it, and accepts if its $x$ is $r$. He has found $u ≡ ${z}/${s} ≡ ${u} (mod ${n})$.`,
    ],
    picture: (isRevealed) => (
      <GridCurve
        toy={toy}
        marks={[
          { at: Q, label: 'Q', role: 'plain' },
          { at: uP, label: 'uP' },
          ...(isRevealed
            ? [
                { at: vQ, label: 'vQ' },
                { at: R, label: 'uP + vQ', role: 'sum' as const },
              ]
            : []),
        ]}
      />
    ),
    question: {
      prompt: t`With $r = ${r}$ and $s = ${s}$, what is $v$ modulo ${n}?`,
      answer: v,
      modulus: n,
      explain: (given) =>
        t`Multiplying back by $s$ must give $r = ${r}$. Yours gives ${reduced(t`${s}·${operand(given)}`, s * given, n)}.`,
      working: t`${reduced(t`${s}·${v}`, s * v, n)}. Then $${u}P + ${v}Q = ${uP} + ${vQ} = ${R}$. Its $x$ is $r$, so Bob accepts.`,
    },
  };
}

function theLeak({ nonce }: Signer, { k, z, r, s }: Signed): Screen {
  return {
    title: 'A nonce leaks',
    text: [
      t`Now you are the eavesdropper. Carol has a private key that you do not know. She signs a message with the hash $z = ${z}$, and sends $r = ${r}$ and $s = ${s}$.`,
      'Her device computes $kP$ by plain double-and-add, and you have recorded its power, as in lesson 7. After the leading 1, D is a 0 and DA is a 1.',
    ],
    picture: (isRevealed) => (
      <PowerTraces
        runs={[{ label: t`k = ${isRevealed ? k : '?'}`, operations: operationsOf(nonce) }]}
      />
    ),
    question: readTheBars(nonce, 'nonce'),
  };
}

function theTheft({ n, d, k, z, r, s, Q }: Signed): Screen {
  const rest = s * k - z;
  return {
    title: 'One nonce gives the key away',
    text: [
      t`Carol's signature obeys $s·k ≡ z + r·d (mod ${n})$. You now know every number in it but her private key $d$.`,
      t`So solve it: subtract $z$, and divide by $r$. The inverse of ${r} modulo ${n} is ${inverse(r, n)}.`,
    ],
    picture: (isRevealed) => (
      <Ledger
        groups={{
          Public: { 'hash z': z, r, s, 'public key': t`${Q}` },
          Stolen: { 'nonce k': k, 'private key d': isRevealed ? d : '?' },
        }}
      />
    ),
    question: {
      prompt: "What is Carol's private key?",
      answer: d,
      modulus: n,
      explain: (given) =>
        t`The left side is ${reduced(t`${s}·${k}`, s * k, n)}. Your key makes the right side ${reduced(t`${z} + ${r}·${operand(given)}`, z + r * given, n)}.`,
      working: t`${reduced(t`(${s}·${k} − ${z})·${inverse(r, n)}`, rest * inverse(r, n), n)}. Indeed $${d}P = ${Q}$ is her public key. You can now sign anything as Carol.`,
    },
  };
}

function signAndSteal(toy: Toy, signer: Signer): Problem {
  // A signer must never send s = 0, and one more on the hash avoids it.
  const first = sign(toy, signer);
  const { n, d, k, z, r, s, Q, R } = first.s
    ? first
    : sign(toy, { ...signer, hash: signer.hash + 1 });
  const [u, v] = [mod(z * inverse(s, n), n), mod(r * inverse(s, n), n)];
  const scalar = (prompt: string, answer: Question['answer'], hint: string, working: string) =>
    withHint(hint, { prompt, answer, modulus: n, working });
  return {
    statement: t`Dan has the public key $Q = ${Q}$. He signs a message with the hash $z = ${z}$, and sends $r = ${r}$ and $s = ${s}$. Check his signature. Then steal his key, with the bars of his double-and-add. Scalars are modulo ${n}.`,
    picture: (
      <PowerTraces runs={[{ label: "Dan's device", operations: operationsOf(signer.nonce) }]} />
    ),
    steps: [
      scalar(
        'What are $u$ and $v$?',
        { u, v },
        t`They are $z/s$ and $r/s$. The inverse of ${s} modulo ${n} is ${inverse(s, n)}.`,
        t`$${z}/${s} ≡ ${u} (mod ${n})$, and $${r}/${s} ≡ ${v} (mod ${n})$. Then $${u}P + ${v === 1 ? '' : v}Q = ${R}$, whose $x$ is $r$.`,
      ),
      readTheBars(signer.nonce, 'nonce'),
      scalar(
        'What is his private key $d$?',
        d,
        t`Solve $s·k ≡ z + r·d (mod ${n})$. The inverse of ${r} modulo ${n} is ${inverse(r, n)}.`,
        t`${reduced(t`(${s}·${k} − ${z})·${inverse(r, n)}`, (s * k - z) * inverse(r, n), n)}.`,
      ),
      scalar(
        t`Now sign as Dan, with the same nonce, a message with the hash ${z + 1}. What is $s$?`,
        mod((z + 1 + r * d) * inverse(k, n), n),
        t`Solve $s·${k} ≡ ${z + 1} + ${r}·${d} (mod ${n})$. The inverse of ${k} is ${inverse(k, n)}.`,
        t`${reduced(t`(${z + 1} + ${r}·${d})·${inverse(k, n)}`, (z + 1 + r * d) * inverse(k, n), n)}.`,
      ),
    ],
    closing: t`Indeed $${d}P = ${Q}$ is his public key. On a curve of real size, the theft is the same.`,
  };
}

export const signature: Lesson = {
  id: 'signature',
  title: 'A signature, and a theft',
  summary: 'Sign and check on the toy curve, then steal a key from one leak.',
  tell({ toy, signature: { honest, victim } }) {
    const [alice, carol] = [sign(toy, honest), sign(toy, victim)];
    return {
      screens: [
        theKeys(toy, alice),
        theNonce(toy, alice),
        signing(alice),
        verifying(toy, alice),
        theLeak(victim, carol),
        theTheft(carol),
      ],
      recap: [
        'Signing is one multiple of the base point, $kP$, and a little arithmetic modulo the order.',
        'One leaked nonce gives away the private key. The theft is the same few steps on a curve of real size.',
        'So $kP$ must be fast, and constant time as well. That is what tables with short, scanned rows are for.',
      ],
      onward: [
        stepThrough(`Alice's nonce, ${alice.k}P`, honest.nonce),
        stepThrough(`Carol's leaking nonce, ${carol.k}P`, victim.nonce),
        { label: 'Time real signatures in Race', to: { view: 'race', fields: {} } },
      ],
    };
  },
  pose: ({ signature: signer }, { toy }) => signAndSteal(toy, signer),
};
