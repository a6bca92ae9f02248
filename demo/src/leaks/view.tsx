import { useJob } from '../jobs/use-job.js';
import { randomOfBits, writerLike } from '../common/numbers.js';
import { keysOf, Reader } from '../common/reader.js';
import { Link, useRoute } from '../common/route.js';
import { counted } from '../common/text.js';
import { TextField } from '../ui/fields.js';
import { OperationBars } from '../ui/operations.js';
import { Heading, Legend, Notice, Panel } from '../ui/parts.js';
import { MemoryLanes } from './memory.js';
import type { Sighting } from './observe.js';
import { Recovery } from './recovery.js';
import { SUBJECTS, type SubjectName } from './subjects.js';
import { Channels, Exposure, Verdicts } from './verdicts.js';

const MAX_BITS = 256;
// A longer secret is not written in binary, as its bars are too thin to compare with the bits.
const MAX_SPELLED_BITS = 48n;
const DEFAULTS = { a: '12 648 430', b: '9 016 441' };
const COLOURS = {
  past: 'an operation: tall adds, short doubles',
  stored: 'stored points touched',
  sum: 'buckets and sums touched',
  differs: 'differs between the two secrets',
};

/** Writes a secret in the base that it was typed in. */
type Writer = (secret: bigint) => string;

function Side({
  name,
  own,
  other,
  source,
  write,
}: {
  name: string;
  own: Sighting;
  other: Sighting;
  source: string;
  write: Writer;
}) {
  const length = Math.max(16, own.operations.length + 1, other.operations.length + 1);
  return (
    <div class="side">
      <h3>
        Secret {name} = <span class="digit">{write(own.secret)}</span>{' '}
        {own.secret < 2n ** MAX_SPELLED_BITS && !write(own.secret).startsWith('0b') && (
          <span class="binary">= {own.secret.toString(2)}₂</span>
        )}
      </h3>
      <div class="lane">
        <span>operations</span>
        <OperationBars
          label={counted(own.operations.length, 'operation')}
          operations={own.operations}
          length={length}
          classOf={(i) => (own.operations[i] === other.operations[i] ? 'past' : 'differs')}
        />
      </div>
      <MemoryLanes accesses={own.accesses} others={other.accesses} length={length} />
      <p class="guess">
        {own.guess === own.secret ? (
          <>
            Read from {source} alone: <b class="digit">{write(own.guess)}</b>
          </>
        ) : (
          `Nothing can be read from ${source}.`
        )}
      </p>
    </div>
  );
}

function Subject({
  name,
  pair,
  writers,
}: {
  name: SubjectName;
  pair: [Sighting, Sighting];
  writers: [Writer, Writer];
}) {
  const { title, story, source } = SUBJECTS[name];
  const [a, b] = pair;
  return (
    <Panel id={`leak-${name}`} title={title} aside={<Exposure pair={pair} />}>
      <p>{story}</p>
      <div class="sides">
        <Side name="A" own={a} other={b} source={source} write={writers[0]} />
        <Side name="B" own={b} other={a} source={source} write={writers[1]} />
      </div>
      <Channels pair={pair} />
    </Panel>
  );
}

export function LeaksView() {
  const { fields, update } = useRoute();
  const reader = new Reader(fields, DEFAULTS);
  const [a, b] = [reader.scalar('a', 1n, MAX_BITS), reader.scalar('b', 1n, MAX_BITS)];
  if (a && a === b)
    reader.refuse('b', 'Equal secrets look the same under every method. Change one.');
  const job = useJob('observe', a && b && reader.isValid ? [a, b] : undefined);
  const { error, isBusy } = job;
  const bits = job.output?.bits ?? 24;
  // The last pair stays while the next is computed, but not beside a secret that is wrong.
  const output = reader.isValid && !error ? job.output : undefined;
  const writers: [Writer, Writer] = [writerLike(reader.text('a')), writerLike(reader.text('b'))];
  const randomise = (): void =>
    update({ a: String(randomOfBits(bits)), b: String(randomOfBits(bits)) });

  return (
    <div class="stack" data-busy={isBusy}>
      <Heading title="Which methods give the secret away?">
        An eavesdropper never sees the numbers. But power draw can show which operations run, and a
        shared cache which addresses are touched. If two secrets look different in either, the
        method leaks.{' '}
        <Link to={{ view: 'learn', fields: { lesson: 'eavesdropper' } }}>Lesson 7</Link> starts from
        the beginning.
      </Heading>
      <Panel id="secrets" title="Two secrets" aside={output && `both are padded to ${bits} bits`}>
        <div class="form row">
          <TextField reader={reader} name="a" label="Secret A" isWide />
          <TextField reader={reader} name="b" label="Secret B" isWide />
          <button type="button" id="random" onClick={randomise}>
            Random pair
          </button>
        </div>
      </Panel>
      {error && <Notice>The runs failed: {error}</Notice>}
      {!reader.isValid && <Notice>Correct the marked secret to see the verdicts.</Notice>}
      {output && (
        <>
          <Verdicts sightings={output.sightings} />
          <Recovery
            clues={output.clues}
            guess={output.sightings.direct[0].guess!}
            write={writers[0]}
          />
          <p class="caption">
            In each picture below, time runs to the right, and each address has its own height.
          </p>
          <Legend items={COLOURS} />
          {keysOf(SUBJECTS).map((name) => (
            <Subject key={name} name={name} pair={output.sightings[name]} writers={writers} />
          ))}
        </>
      )}
      <p class="caption">
        This is an ideal eavesdropper watching an exponentiation modulo p: a real cache shows whole
        lines, with noise. Finding the fractions is left out. In RNP19 the number of Euclid's rounds
        depends on the digit too, so splitbase's signers scan a small table instead.
      </p>
    </div>
  );
}
