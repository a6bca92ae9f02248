// Asks a question, and replies to the answer.
import { useRef, useState } from 'preact/hooks';
import { readAnswer, type Wanted } from '../common/answers.js';
import { messageOf } from '../common/text.js';
import { useInSight, Verdict } from '../ui/parts.js';
import { answerText, isPoint, isRight, namesOf, type Question } from './model/lesson.js';
import type { Outcome } from './progress.js';
import { Prose } from './prose.js';

// Below this, the square of an answer is still exact.
const LIMIT = 10n ** 7n;

function wantedBy(question: Question): Wanted {
  const modulus = question.modulus ? BigInt(question.modulus) : undefined;
  if (isPoint(question)) return { kind: 'point', modulus };
  if (question.form) return { kind: question.form };
  const names = namesOf(question);
  return { kind: 'numbers', names: names.length ? names : [''], modulus };
}

/** Several numbers may come one to a box, or all in one, as in "(7, 6)". */
function readBoxes(question: Question, boxes: string[]): number[] {
  const typed = boxes.filter((text) => text.trim()).join('; ');
  const numbers = readAnswer(typed, wantedBy(question));
  if (!numbers.length) throw new RangeError('It is not O. Type both x and y.');
  if (numbers.every((value) => value < LIMIT && value > -LIMIT)) return numbers.map(Number);
  throw new RangeError('The answer is far shorter than that.');
}

export function Solution({ question, outcome }: { question: Question; outcome: Outcome }) {
  return (
    <>
      {outcome === 'right' ? <Verdict isGood>Right:</Verdict> : 'The answer is'}{' '}
      <mark>{answerText(question)}</mark>{' '}
      <span class="working-out">
        <Prose>{question.working}</Prose>
      </span>
    </>
  );
}

interface Props {
  lead: string;
  question: Question;
  outcome?: Outcome;
  onSettle(outcome: Outcome): void;
}

export function Prediction({ lead, question, outcome, onSettle }: Props) {
  const form = useRef<HTMLFormElement>(null);
  const [reply, setReply] = useState<{ explanation?: string; refusal?: string }>();
  const shownReply = useInSight<HTMLParagraphElement>(reply);
  const names = namesOf(question);

  function settle(next: Outcome): void {
    setReply(undefined);
    onSettle(next);
  }
  function check(event: Event): void {
    event.preventDefault();
    const inputs = [...form.current!.querySelectorAll('input')];
    try {
      const given = readBoxes(
        question,
        inputs.map(({ value }) => value),
      );
      if (isRight(question, given)) return settle('right');
      setReply({ explanation: question.explain(...given) });
    } catch (error) {
      setReply({ refusal: messageOf(error) });
    }
    const toRetype = inputs.find(({ value }) => !value.trim()) ?? inputs[0]!;
    toRetype.focus();
    toRetype.select();
  }
  function show({ detail: clicks }: MouseEvent): void {
    // In a problem, the second half of a double click would give the next step away too.
    if (!(clicks > 1)) settle('shown');
  }

  return (
    <div class="prediction">
      <p id="prompt">
        <b>{lead}</b> <Prose>{question.prompt}</Prose>
      </p>
      {!outcome && (
        <form ref={form} onSubmit={check}>
          {(names.length ? names : ['Your answer']).map((label) => (
            <label key={label}>
              {label}
              <input
                type="text"
                autocomplete="off"
                autocapitalize="off"
                spellcheck={false}
                aria-describedby="prompt"
                aria-invalid={reply?.refusal !== undefined}
              />
              {question.form === 'multiple' && <Prose>$P$</Prose>}
            </label>
          ))}
          <button type="submit" id="check" class="primary">
            Check
          </button>
          <button type="button" id="show" onClick={show}>
            Show me
          </button>
        </form>
      )}
      <p ref={shownReply} id="reply" role="status" tabIndex={-1}>
        {reply?.refusal && <Verdict isGood={false}>{reply.refusal}</Verdict>}
        {reply?.explanation && (
          <>
            <Verdict isGood={false}>Not yet.</Verdict> <Prose>{reply.explanation}</Prose>
          </>
        )}
        {outcome && <Solution question={question} outcome={outcome} />}
      </p>
    </div>
  );
}
