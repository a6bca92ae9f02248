// Asks for a prediction, and answers it.
import { useRef, useState } from 'preact/hooks';
import { parseInteger } from '../common/numbers.js';
import { messageOf } from '../common/text.js';
import { Verdict } from '../ui/parts.js';
import { answerText, isRight, type Question } from './model/lesson.js';
import type { Outcome } from './progress.js';
import { Prose } from './prose.js';

// Below this, the square of an answer is still exact.
const LIMIT = 10n ** 7n;

function readNumber(typed: string, { isMultiple }: Question): number {
  if (typed.includes('/')) throw new RangeError('Work the division out to one whole number.');
  // Students copy the screen's notation: m = 2, (−1), Y[3], 11·P or −7d.
  const bare = typed.replaceAll(/^\s*(?:\p{L}\s*[=≡]|Y(?=\s*\[))|[()[\]\s]/gu, '');
  const unit = isMultiple ? /(?<=\d)[·*]?P$/i : /(?<=^\D?\d+)[·*]?d$/;
  const value = parseInteger(bare.replace(unit, ''));
  if (value >= LIMIT || value <= -LIMIT)
    throw new RangeError('The answer is far shorter than that.');
  return Number(value);
}

/** A point may come as two boxes, or whole in the first, as in "(7, 6)". */
export function readAnswer(question: Question, [first = '', second = '']: string[]): number[] {
  if (typeof question.answer === 'number') return [readNumber(first, question)];
  const boxes = second.trim() ? [first, second] : first.split(',');
  const texts = boxes.map((text) => text.replaceAll(/[()[\]]|,\s*$/g, '').trim());
  if (texts.length !== 2 || texts.includes('')) throw new RangeError('Type both x and y.');
  return texts.map((text) => readNumber(text, question));
}

interface Props {
  question: Question;
  outcome: Outcome | undefined;
  onSettle(outcome: Outcome): void;
}

export function Prediction({ question, outcome, onSettle }: Props) {
  const form = useRef<HTMLFormElement>(null);
  const [reply, setReply] = useState<{ explanation?: string; refusal?: string }>({});
  const labels = typeof question.answer === 'number' ? ['Your answer'] : ['x', 'y'];

  function settle(next: Outcome): void {
    setReply({});
    onSettle(next);
  }
  function check(event: Event): void {
    event.preventDefault();
    const inputs = [...form.current!.querySelectorAll('input')];
    const typed = inputs.map(({ value }) => value);
    try {
      const given = readAnswer(question, typed);
      if (isRight(question, given)) return settle('right');
      setReply({ explanation: question.explain(given[0]!, given[1] ?? 0) });
    } catch (error) {
      setReply({ refusal: messageOf(error) });
    }
    const toRetype = inputs.find(({ value }) => !value.trim()) ?? inputs[0]!;
    toRetype.focus();
    toRetype.select();
  }

  return (
    <div class="prediction">
      <p id="prompt">
        <b>Predict.</b> <Prose>{question.prompt}</Prose>
      </p>
      {!outcome && (
        <form ref={form} onSubmit={check}>
          {labels.map((label) => (
            <label key={label}>
              {label}
              <input
                type="text"
                autocomplete="off"
                autocapitalize="off"
                spellcheck={false}
                aria-describedby="prompt"
                aria-invalid={reply.refusal !== undefined}
              />
              {question.isMultiple && <Prose>$P$</Prose>}
            </label>
          ))}
          <button type="submit" id="check" class="primary">
            Check
          </button>
          <button type="button" id="show" onClick={() => settle('shown')}>
            Show me
          </button>
        </form>
      )}
      <p id="reply" role="status">
        {reply.refusal && <Verdict isGood={false}>{reply.refusal}</Verdict>}
        {reply.explanation && (
          <>
            <Verdict isGood={false}>Not yet.</Verdict> <Prose>{reply.explanation}</Prose>
          </>
        )}
        {outcome && (
          <>
            {outcome === 'right' ? <Verdict isGood>Right:</Verdict> : 'The answer is'}{' '}
            <mark>{answerText(question)}</mark>{' '}
            <span class="working-out">
              <Prose>{question.working}</Prose>
            </span>
          </>
        )}
      </p>
    </div>
  );
}
