// Asks for the next step's value before the player shows it.
import { useState } from 'preact/hooks';
import { Raised, useInSight, Verdict } from '../../ui/parts.js';
import type { Trace } from '../model/trace.js';
import { answerForm, faultOf } from './marking.js';
import { questionAt } from './questions.js';

interface Props {
  trace: Trace;
  cursor: number;
  /** The cursor after the step to ask about. */
  next: number;
  goTo: (cursor: number) => void;
}

interface Attempt {
  trace: Trace;
  /** It is shown only at this cursor. */
  cursor: number;
  typed: string;
  tries: number;
  /** '' once the answer was right. */
  fault?: string;
}

export function Practice({ trace, cursor, next, goTo }: Props) {
  const [latest, setAttempt] = useState<Attempt>();
  const blank: Attempt = { trace, cursor, typed: '', tries: 0 };
  const attempt = latest?.trace === trace && latest.cursor === cursor ? latest : blank;
  const isOver = cursor === trace.steps.length;
  const question = isOver ? undefined : questionAt(trace, next - 1);

  const feedback = useInSight<HTMLParagraphElement>(attempt.fault && attempt.tries);

  function submit(event: Event): void {
    event.preventDefault();
    const fault = question && faultOf(attempt.typed, question, trace);
    if (fault) return setAttempt({ ...attempt, fault, tries: attempt.tries + 1 });
    setAttempt({ ...blank, cursor: next, fault });
    goTo(next);
  }

  const idle = isOver
    ? 'That was the last step: the run is complete. Type another k, or press Random, to practise again.'
    : `Step ${next} has nothing to work out.`;
  return (
    <form id="practice" onSubmit={submit}>
      <label for="answer" aria-live="polite">
        {attempt.fault === '' && <Verdict isGood>Right.</Verdict>}{' '}
        <Raised>
          {question ? `Step ${next}: ${question.prompt} ${question.given ?? ''}` : idle}
        </Raised>
      </label>
      <div class="control">
        <input
          id="answer"
          type="text"
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          aria-invalid={!!attempt.fault}
          aria-describedby="feedback"
          readOnly={!question}
          placeholder={question ? answerForm(trace, question.answer) : isOver ? '' : 'press Enter'}
          value={attempt.typed}
          onInput={({ currentTarget }) => setAttempt({ ...attempt, typed: currentTarget.value })}
        />
        <button id="check-answer" class="primary" aria-disabled={isOver}>
          {question ? 'Check' : 'Go on'}
        </button>
      </div>
      <p ref={feedback} id="feedback" role="status">
        {attempt.fault && <Raised>{attempt.fault}</Raised>}
      </p>
    </form>
  );
}
